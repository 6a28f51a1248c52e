#include "views/plan/editpanel.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/plan/raweditor.h"
#include "views/plan/treeeditor.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace belay::views {
namespace {

using tables::EditModel;

enum View { Tree, Raw };

bool isEdited(const EditModel* model)
{
    return model && !model->steps().edit.empty();
}

QString titleOf(const QString& node)
{
    return node.isEmpty() ? EditPanel::tr("Input items") : EditPanel::tr("Parameters of %1").arg(isolated(node));
}

} // namespace

EditPanel::EditPanel()
    : m_part(new QComboBox), m_views(new QTabBar), m_undo(namedButton(tr("Undo"), "undoEditButton", Look::Link)),
      m_resetAll(namedButton(tr("Reset all"), "resetAllButton", Look::Link)), m_remark(new Notice("editRemark")),
      m_pages(new QStackedWidget), m_tree(new TreeEditor), m_raw(new RawEditor),
      m_problemNotice(new Notice("editProblem"))
{
    setObjectName("editPanel");
    m_part->setObjectName("editPart");
    m_part->setAccessibleName(tr("What to edit"));
    m_part->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_part->setMinimumContentsLength(16);
    m_views->setObjectName("editViews");
    m_views->setAccessibleName(tr("View"));
    m_views->addTab(tr("Tree"));
    m_views->addTab(tr("JSON"));
    m_views->setUsesScrollButtons(false);
    m_pages->addWidget(m_tree);
    m_pages->addWidget(m_raw);
    setFocusProxy(m_tree);

    auto* top = new QHBoxLayout;
    top->addWidget(m_part, 1);
    top->addSpacing(8);
    top->addWidget(m_views);
    top->addWidget(m_undo);
    top->addWidget(m_resetAll);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addLayout(top);
    column->addWidget(m_remark);
    column->addWidget(m_pages, 1);
    column->addWidget(m_problemNotice);

    // A text field keeps the key for its own undo.
    QAction* undoKey = m_tree->addAction(tr("Undo"), QKeySequence::Undo, m_undo, &QPushButton::click);
    undoKey->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(m_part, &QComboBox::currentIndexChanged, this, &EditPanel::showPart);
    connect(m_views, &QTabBar::currentChanged, this, &EditPanel::showView);
    connect(m_undo, &QPushButton::clicked, this, &EditPanel::undo);
    connect(m_resetAll, &QPushButton::clicked, this, &EditPanel::resetAll);
    connect(m_raw, &RawEditor::problemChanged, this, &EditPanel::refresh);
    connect(m_problemNotice, &Notice::actionTriggered, m_raw, &RawEditor::pointAtProblem);
    showPart();
}

void EditPanel::setEditable(const engine::Editable& editable)
{
    m_parts = editable.parts;
    m_models.clear();
    int chosen = 0;
    {
        const QSignalBlocker quiet(m_part);
        m_part->clear();
        for (const engine::Editable::Part& part : m_parts) {
            if (m_current && m_current->node() == part.node)
                chosen = m_part->count();
            m_models.push_back(modelOf(part));
            m_part->addItem(titleOf(part.node));
        }
        m_part->setCurrentIndex(chosen);
    }

    QStringList setAside;
    for (const EditModel* model : findChildren<EditModel*>(Qt::FindDirectChildrenOnly)) {
        if (isEdited(model) && std::ranges::find(m_models, model) == m_models.end())
            setAside << titleOf(model->node());
    }
    QStringList remarks{editable.whyNoInput};
    if (!setAside.isEmpty()) {
        remarks << tr("With this choice, these are not as you edited them: %1. Your changes to them are left out, and "
                      "come back with the earlier choice.")
                       .arg(setAside.join(", "));
    }
    m_remark->showMessage(setAside.isEmpty() ? Tone::Neutral : Tone::Warning, remarks.join('\n').trimmed());
    showPart();
}

domain::Edit EditPanel::edit() const
{
    domain::Edit steps;
    for (const EditModel* model : m_models) {
        if (model)
            std::ranges::copy(model->steps().edit, std::back_inserter(steps));
    }
    return steps;
}

bool EditPanel::hasTyping() const
{
    return !m_problem.isEmpty() || std::ranges::any_of(findChildren<EditModel*>(Qt::FindDirectChildrenOnly), isEdited);
}

EditModel* EditPanel::modelOf(const engine::Editable::Part& part) const
{
    for (EditModel* model : findChildren<EditModel*>(Qt::FindDirectChildrenOnly)) {
        if (model->isOf(part))
            return model;
    }
    return nullptr;
}

bool EditPanel::isRaw() const
{
    return m_views->currentIndex() == Raw;
}

void EditPanel::showPart()
{
    const int index = m_part->currentIndex();
    if (index >= 0 && !m_models[index]) {
        m_models[index] = new EditModel(m_parts[index], this);
        connect(m_models[index], &EditModel::edited, this, &EditPanel::refresh);
    }
    EditModel* model = index >= 0 ? m_models[index] : nullptr;
    m_tree->setEnabled(model != nullptr);
    if (std::exchange(m_current, model) == model) {
        refresh();
        return;
    }
    if (model)
        m_tree->setModel(model);
    showView();
}

void EditPanel::showView()
{
    m_raw->release();
    // JSON has no way to write a number that is not one.
    if (isRaw() && (!m_current || !m_current->steps().problem.isEmpty())) {
        m_views->setCurrentIndex(Tree);
        return;
    }
    m_pages->setCurrentIndex(m_views->currentIndex());
    if (isRaw())
        m_raw->open(m_current, m_tree->currentRow());
    else if (m_current)
        m_tree->goTo(m_tree->currentRow());
    refresh();
}

void EditPanel::undo()
{
    m_pages->currentWidget()->setFocus();
    // Text that is not valid goes first, which leaves its last valid state.
    if (m_raw->problem().isEmpty())
        m_tree->goTo(m_current->undo());
    showView();
}

void EditPanel::resetAll()
{
    m_pages->currentWidget()->setFocus();
    for (EditModel* model : m_models) {
        if (model)
            model->reset({model->root()});
    }
    showView();
}

void EditPanel::refresh()
{
    const bool isRawBroken = !m_raw->problem().isEmpty();
    m_problem = m_raw->problem();
    for (size_t index = 0; index < m_models.size(); ++index) {
        const EditModel* model = m_models[index];
        const QString title = titleOf(m_parts[index].node);
        m_part->setItemText(static_cast<int>(index), isEdited(model) ? tr("%1 · edited").arg(title) : title);
        if (model && m_problem.isEmpty())
            m_problem = model->steps().problem;
    }
    const domain::Edit steps = edit();
    if (const Result<> checked = m_problem.isEmpty() ? domain::checkEdit(steps) : Result<>(); !checked)
        m_problem = checked.error().message;
    m_problemNotice->showMessage(Tone::Danger, shortened(m_problem, 600),
                                 m_raw->canPointAtProblem() ? tr("Go there") : QString());

    // Leaving text that is not valid would lose it.
    m_part->setEnabled(m_current && !isRawBroken);
    m_views->setEnabled(m_current && !isRawBroken && m_current->steps().problem.isEmpty());
    m_views->setToolTip(m_current && !m_views->isEnabled() ? tr("Correct the mistake first, or undo it.") : QString());
    m_undo->setEnabled(m_current && (m_current->canUndo() || isRawBroken));
    m_resetAll->setEnabled(!steps.empty() || isRawBroken);
    emit changed();
}

} // namespace belay::views

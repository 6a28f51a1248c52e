#include "views/policy/fallbacklist.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/policy/controls.h"
#include "views/policy/policydialogs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>

namespace belay::views {
namespace {

using domain::EditStep;
using domain::Fallback;

QLineEdit* textField(const QString& objectName, const QString& title, const QString& example, const QString& text)
{
    auto* field = new QLineEdit;
    field->setMaxLength(domain::maxEditLength);
    field->setText(text);
    field->setObjectName(objectName);
    field->setAccessibleName(title);
    field->setPlaceholderText(example);
    return field;
}

class FallbackDialog : public PolicyDialog {
    Q_OBJECT

public:
    FallbackDialog(const Fallback& fallback, QWidget* parent)
        : PolicyDialog("fallbackDialog", tr("Fallback"), tr("Keep it"), parent),
          m_name(textField("fallbackName", tr("Name"), tr("Name, for the case and the log"), fallback.name)),
          m_isModel(new QRadioButton(tr("Ask another model, in the failed node"))),
          m_model(textField("fallbackModel", tr("Model"), tr("The model's name at its provider"), fallback.model)),
          m_steps(new QVBoxLayout)
    {
        auto* isEdit = new QRadioButton(tr("Apply a stored edit"));
        isEdit->setObjectName("fallbackIsEdit");
        QPushButton* more = namedButton(tr("+ Add a change"), "addStep", Look::Link);
        auto* steps = new QWidget;
        auto* column = new QVBoxLayout(steps);
        column->setContentsMargins({});
        column->addLayout(m_steps);
        column->addWidget(more, 0, Qt::AlignLeft);
        column->addStretch();
        QWidget* area = scrolling(steps);
        body()->addWidget(paragraphLabel(
            tr("It is tried once, when the retries are used up. The workflow is left as it was."), Look::Muted));
        for (QWidget* widget : QWidgetList{m_name, m_isModel, m_model, isEdit})
            body()->addWidget(widget);
        body()->addWidget(area, 1);
        for (const EditStep& step : fallback.edit.empty() ? domain::Edit(1) : fallback.edit)
            addStep(step);

        connect(m_isModel, &QRadioButton::toggled, m_model, &QWidget::setEnabled);
        connect(isEdit, &QRadioButton::toggled, area, &QWidget::setEnabled);
        m_model->setEnabled(false);
        area->setEnabled(false);
        (fallback.edit.empty() ? m_isModel : isEdit)->setChecked(true);
        connect(more, &QPushButton::clicked, this, [this] { addStep({})->setFocus(); });
        connect(confirmButton(), &QPushButton::clicked, this, &FallbackDialog::keep);
        m_name->setFocus();
        resize(780, 420);
    }

signals:
    void kept(const Fallback& fallback);

private:
    struct Row {
        QWidget* whole;
        QComboBox* kind;
        QLineEdit* node;
        QLineEdit* pointer;
        QLineEdit* value;
    };

    QWidget* addStep(const EditStep& step)
    {
        Row row{nullptr, new QComboBox, textField("stepNode", tr("Node"), tr("Node; empty for the input"), step.node),
                textField("stepPointer", tr("JSON Pointer"), tr("Pointer: /options/timeout"), step.pointer),
                textField("stepValue", tr("Value"), tr("JSON: 60000, or \"text\""), step.value)};
        row.kind->setAccessibleName(tr("Kind of change"));
        row.kind->addItems({tr("Set"), tr("Set expression"), tr("Remove")});
        connect(row.kind, &QComboBox::currentIndexChanged, row.value,
                [value = row.value](int kind) { value->setEnabled(kind != static_cast<int>(EditStep::Kind::Remove)); });
        row.kind->setCurrentIndex(static_cast<int>(step.kind));
        QPushButton* drop = namedButton("✕", "dropStep", Look::Flat);
        drop->setAccessibleName(tr("Take this change out"));
        row.whole = inRow({row.kind, row.node, row.pointer, row.value, drop});
        connect(drop, &QPushButton::clicked, row.whole, &QWidget::hide);
        m_steps->addWidget(row.whole);
        row.whole->show();
        m_rows.push_back(row);
        restoreTabOrder(this);
        return row.node;
    }

    void keep()
    {
        Fallback fallback{m_name->text().trimmed(), m_isModel->isChecked() ? m_model->text().trimmed() : QString()};
        for (const Row& row : m_rows) {
            const auto kind = static_cast<EditStep::Kind>(row.kind->currentIndex());
            if (!m_isModel->isChecked() && !row.whole->isHidden())
                fallback.edit.push_back({kind, row.node->text().trimmed(), row.pointer->text().trimmed(),
                                         kind == EditStep::Kind::Remove ? QString() : row.value->text().trimmed()});
        }
        if (fallback.name.isEmpty())
            fallback.name = fallback.model;

        domain::Policy trial = domain::defaultPolicy();
        trial.tiers[domain::Tier::L3].fallbacks = {fallback};
        if (const auto problems = domain::problemsOf(trial); !problems.empty())
            return notice()->showMessage(Tone::Danger, problems.front().message);
        accept();
        emit kept(fallback);
    }

    QLineEdit* m_name;
    QRadioButton* m_isModel;
    QLineEdit* m_model;
    QVBoxLayout* m_steps;
    std::vector<Row> m_rows;
};

} // namespace

FallbackList::FallbackList() : m_add(namedButton(tr("+ Add a fallback"), "addFallback", Look::Flat))
{
    auto* flow = new FlowLayout;
    setLayout(flow);
    for (size_t place = 0; place < domain::maxFallbacks; ++place) {
        QPushButton* button = namedButton({}, QString("fallback%1").arg(place + 1));
        connect(button, &QPushButton::clicked, this, [this, place] { offerActions(place); });
        flow->addWidget(button);
        m_buttons.push_back(button);
    }
    flow->addWidget(m_add);
    setFocusProxy(m_add);
    QAction* add = addAction(tr("Add a fallback…"), m_add, &QPushButton::click);
    add->setObjectName("add_fallback");
    connect(m_add, &QPushButton::clicked, this, [this] { edit(m_fallbacks.size()); });
}

void FallbackList::setFallbacks(const std::vector<Fallback>& fallbacks)
{
    m_fallbacks = fallbacks;
    for (size_t place = 0; place < m_buttons.size(); ++place) {
        m_buttons[place]->setVisible(place < fallbacks.size());
        if (place >= fallbacks.size())
            continue;
        const Fallback& fallback = fallbacks[place];
        m_buttons[place]->setText(
            QString("%1 · %2").arg(place + 1).arg(withoutMnemonics(isolated(shortened(fallback.name, 40)))));
        m_buttons[place]->setToolTip(
            plainToolTip(fallback.edit.empty() ? tr("Asks %1").arg(fallback.model) : tr("Applies a stored edit")));
    }
    m_add->setEnabled(fallbacks.size() < m_buttons.size());
}

void FallbackList::offerActions(size_t place)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const char* name, const QString& text, bool isPossible, const std::function<void()>& act) {
        // Someone else's save may change the list while the menu is open.
        QAction* action = menu->addAction(text, this, [this, act, seen = m_fallbacks] {
            if (seen == m_fallbacks)
                act();
        });
        action->setObjectName(name);
        action->setEnabled(isPossible);
    };
    offer("edit_fallback", tr("Edit…"), true, [this, place] { edit(place); });
    offer("fallback_earlier", tr("Try it earlier"), place > 0, [this, place] { swapWithNext(place - 1); });
    offer("fallback_later", tr("Try it later"), place + 1 < m_fallbacks.size(), [this, place] { swapWithNext(place); });
    offer("remove_fallback", tr("Remove"), true, [this, place] {
        std::vector<Fallback> fallbacks = m_fallbacks;
        fallbacks.erase(fallbacks.begin() + static_cast<std::ptrdiff_t>(place));
        emit edited(fallbacks);
    });
    menu->popup(m_buttons[place]->mapToGlobal(QPoint(0, m_buttons[place]->height() + 2)));
}

void FallbackList::swapWithNext(size_t place)
{
    std::vector<Fallback> fallbacks = m_fallbacks;
    std::swap(fallbacks[place], fallbacks[place + 1]);
    emit edited(fallbacks);
}

void FallbackList::edit(size_t place)
{
    const Fallback before = place < m_fallbacks.size() ? m_fallbacks[place] : Fallback();
    auto* dialog = new FallbackDialog(before, this);
    connect(dialog, &FallbackDialog::kept, this, [this, place, before](const Fallback& fallback) {
        std::vector<Fallback> fallbacks = m_fallbacks;
        if (place < fallbacks.size() && fallbacks[place] == before)
            fallbacks[place] = fallback;
        else
            fallbacks.push_back(fallback);
        emit edited(fallbacks);
    });
    dialog->open();
}

} // namespace belay::views

#include "fallbacklist.moc"

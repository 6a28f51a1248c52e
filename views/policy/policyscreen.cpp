#include "views/policy/policyscreen.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/policy/controls.h"
#include "views/policy/draftcards.h"
#include "views/policy/livecards.h"
#include "views/policy/pauseswitch.h"
#include "views/policy/policydialogs.h"
#include "views/policy/ruleeditor.h"
#include "views/policy/tiertable.h"

#include <QBoxLayout>
#include <QEvent>
#include <QFileDialog>
#include <QPushButton>
#include <QTimer>

using namespace std::chrono_literals;

namespace belay::views {
namespace {

using tables::PolicyDraft;
using tables::RuleTarget;

QPushButton* buttonFor(QAction* action, const QString& text, Look look = Look::Plain)
{
    QPushButton* button = namedButton(text, action->objectName() + "Button", look);
    const QString key = action->shortcut().toString(QKeySequence::NativeText);
    button->setAccessibleName(action->text());
    button->setToolTip(key.isEmpty() ? action->text() : action->text() + " (" + key + ')');
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

/// The rule that a problem's field belongs to.
std::optional<RuleTarget> targetOf(const PolicyDraft& draft, const QString& field)
{
    std::vector<RuleTarget> targets;
    for (const auto& entry : draft.policy().tiers)
        targets.push_back({entry.first});
    for (const auto& entry : draft.policy().overrides)
        targets.push_back(draft.targetFor(entry.first));
    const auto found =
        std::ranges::find_if(targets, [&](const RuleTarget& one) { return field.startsWith(one.path()); });
    return found == targets.end() ? std::nullopt : std::optional(*found);
}

} // namespace

PolicyScreen::PolicyScreen(tables::Session& session, PauseSwitch& pause)
    : m_session(session), m_draft(new PolicyDraft(session, this)), m_version(new ElidedLabel(Look::Muted)),
      m_state(new Notice("policyState")), m_outcome(new Notice("policyOutcome")), m_editor(new RuleEditor(*m_draft)),
      m_lookBack(new LookBackCard(session, *m_draft)), m_cards{breakersCard(session), lowTiersCard(session)},
      m_cardTimer(new QTimer(this))
{
    setObjectName("policyScreen");
    auto* table = new TierTable(*m_draft);
    auto* body = new QHBoxLayout;
    body->setSpacing(10);
    body->addWidget(scrolling(m_editor), 1);
    body->addWidget(makeSide());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 14, 20, 14);
    column->setSpacing(10);
    column->addLayout(makeHead(pause));
    column->addWidget(table);
    column->addLayout(body, 1);
    // Below all else, so that a notice never moves a point under the pointer.
    column->addWidget(m_state);
    column->addWidget(m_outcome);
    restoreTabOrder(this);
    setFocusProxy(table);

    // In a storm of failures, the cards are read every few seconds, not for each one.
    m_cardTimer->setSingleShot(true);
    m_cardTimer->setInterval(2s);
    connect(m_cardTimer, &QTimer::timeout, this, &PolicyScreen::loadCards);
    connect(&session, &tables::Session::changed, this, &PolicyScreen::load);
    connect(table, &TierTable::refused, this, [this](const QString& message) { tell(message, false); });
    connect(m_editor, &RuleEditor::typingChanged, this, &PolicyScreen::refresh);
    connect(m_outcome, &Notice::actionTriggered, m_outcome, &Notice::clear);
    connect(m_state, &Notice::actionTriggered, this, &PolicyScreen::review);
    followDraft();
    refresh();
}

QAction* PolicyScreen::addCommand(const QString& name, const QString& text, const QList<QKeySequence>& keys,
                                  const std::function<void()>& act)
{
    QAction* action = addAction(text, this, act);
    action->setObjectName(name);
    action->setShortcuts(keys);
    return action;
}

QLayout* PolicyScreen::makeHead(PauseSwitch& pause)
{
    m_undo = addCommand("undo", tr("Undo"), {QKeySequence::Undo}, [this] { m_draft->undo(); });
    m_redo = addCommand("redo", tr("Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
                        [this] { m_draft->redo(); });
    QAction* history = addCommand("history", tr("History of the policy…"), {}, [this] { openHistory(); });
    m_import = addCommand("import", tr("Import a policy…"), {}, [this] { chooseFile(false); });
    m_export = addCommand("export", tr("Export the policy…"), {}, [this] { chooseFile(true); });
    m_revert = addCommand("revert", tr("Revert to the saved policy"), {}, [this] { m_draft->revert(); });
    m_save = addCommand("save", tr("Review and save the policy…"), {QKeySequence::Save}, [this] { review(); });
    for (const auto& entry : m_draft->policy().tiers)
        addAction(tr("Edit %1").arg(wordsFor(entry.first)), this,
                  [this, tier = entry.first] { m_draft->select({tier}); });

    m_version->setObjectName("policyVersion");
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(plainLabel(tr("Policy"), Look::Title));
    row->addWidget(m_version, 1);
    for (QPushButton* button :
         {buttonFor(m_undo, tr("Undo"), Look::Link), buttonFor(m_redo, tr("Redo"), Look::Link), pause.newButton(),
          buttonFor(history, tr("History")), buttonFor(m_import, tr("Import")), buttonFor(m_export, tr("Export")),
          buttonFor(m_revert, tr("Revert")), buttonFor(m_save, tr("Review and save"), Look::Primary)})
        row->addWidget(button);
    return row;
}

QWidget* PolicyScreen::makeSide()
{
    auto* cards = new QWidget;
    auto* column = new QVBoxLayout(cards);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(m_lookBack);
    column->addWidget(new OverridesCard(*m_draft));
    for (LiveCard* card : m_cards)
        column->addWidget(card);
    column->addStretch();
    QWidget* side = scrolling(cards);
    side->setFixedWidth(350);
    return side;
}

void PolicyScreen::followDraft()
{
    connect(m_draft, &PolicyDraft::changed, this, &PolicyScreen::refresh);
    connect(m_draft, &PolicyDraft::replaced, m_outcome, &Notice::clear);
    connect(m_draft, &PolicyDraft::failed, this, [this](const QString& message) { tell(message, false); });
    connect(m_draft, &PolicyDraft::saved, this, [this](qint64 version) {
        tell(tr("Version %1 is saved, and holds from the next failure on.").arg(version), true);
    });
    connect(m_draft, &PolicyDraft::exported, this, [this](const QString& path) {
        tell((m_draft->isChanged() ? tr("Exported to %1, with the unsaved changes.") : tr("Exported to %1.")).arg(path),
             true);
    });
    connect(m_draft, &PolicyDraft::imported, this, [this] {
        tell(m_draft->isChanged() ? tr("Imported as an edit: review and save it, or undo.")
                                  : tr("The file holds the saved policy."),
             true);
    });
}

void PolicyScreen::tell(const QString& text, bool isGood)
{
    m_outcome->showMessage(isGood ? Tone::Good : Tone::Danger, text, tr("Dismiss"));
}

void PolicyScreen::showEvent(QShowEvent*)
{
    window()->installEventFilter(this);
    m_draft->refresh();
    loadCards();
}

void PolicyScreen::load()
{
    if (!isVisible())
        return;
    m_draft->refresh();
    if (!m_cardTimer->isActive())
        m_cardTimer->start();
}

void PolicyScreen::loadCards()
{
    m_lookBack->load();
    std::ranges::for_each(m_cards, &LiveCard::load);
}

void PolicyScreen::refresh()
{
    const auto changes = std::ssize(domain::policyChanges(m_draft->base().policy, m_draft->policy()));
    QString version = m_draft->base().number == 0 ? tr("the default") : tr("version %1").arg(m_draft->base().number);
    if (changes > 0)
        version += " · " + countText(changes, tr("unsaved change"), tr("unsaved changes"));
    m_version->setText(m_draft->isLoaded() ? version : tr("reading…"));

    const bool isEditable = m_draft->isEditable();
    const bool isTouched = m_draft->isChanged() || m_editor->unreadField();
    m_undo->setEnabled(m_draft->canUndo());
    m_redo->setEnabled(m_draft->canRedo());
    m_import->setEnabled(isEditable);
    m_export->setEnabled(m_draft->isLoaded() && m_draft->problems().empty());
    m_revert->setEnabled(isTouched);
    m_save->setEnabled(isEditable && isTouched);

    const std::vector<domain::PolicyProblem>& problems = m_draft->problems();
    if (const QString why = m_draft->whyReadOnly(); !why.isEmpty()) {
        m_state->showMessage(Tone::Neutral, tr("You can read the policy, but not change it. %1").arg(why));
    } else if (const std::optional<store::PolicyVersion>& newer = m_draft->newer()) {
        m_state->showMessage(Tone::Warning, whoSaved(*newer), tr("Compare, and carry my edits over…"));
    } else if (!problems.empty()) {
        m_state->showMessage(Tone::Danger,
                             tr("It cannot be saved yet. %1: %2")
                                 .arg(problems.front().field, domain::translated(problems.front().message)),
                             tr("Go to the field"));
    } else {
        m_state->clear();
    }
}

void PolicyScreen::showProblem()
{
    QString field = m_draft->problems().front().field;
    if (const std::optional<RuleTarget> target = targetOf(*m_draft, field)) {
        m_draft->select(*target);
        field.remove(0, target->path().size());
    }
    m_editor->focusField(field);
}

void PolicyScreen::review()
{
    // Ends the typing in a field or a cell, where a key asked for this.
    setFocus();
    if (m_editor->focusUnreadField())
        return;
    if (m_draft->problems().empty())
        offerToSave(*m_draft, this);
    else
        showProblem();
}

void PolicyScreen::openHistory()
{
    showHistory(m_session, m_draft->isEditable(), this, [this](const store::PolicyVersion& version) {
        m_draft->replace(version.policy);
        offerToSave(*m_draft, this, tr("Restore version %1").arg(version.number));
    });
}

void PolicyScreen::chooseFile(bool isExport)
{
    auto* dialog = new QFileDialog(this, isExport ? tr("Export the policy") : tr("Import a policy"), {}, "*.json");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    if (isExport) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setDefaultSuffix("json");
        dialog->selectFile("belay-policy.json");
    } else {
        dialog->setFileMode(QFileDialog::ExistingFile);
    }
    connect(dialog, &QFileDialog::fileSelected, m_draft,
            isExport ? &PolicyDraft::exportFile : &PolicyDraft::importFile);
    dialog->open();
}

bool PolicyScreen::eventFilter(QObject*, QEvent* event)
{
    if (event->type() != QEvent::Close || !m_draft->isChanged())
        return false;
    event->ignore();
    askBeforeClosing();
    return true;
}

void PolicyScreen::askBeforeClosing()
{
    auto* dialog =
        new PolicyDialog("unsavedDialog", tr("The policy has unsaved changes"), tr("Discard and close"), window());
    dialog->body()->addWidget(paragraphLabel(tr("They are lost when Belay closes. To keep them, cancel, and save or "
                                                "export them on the Policy screen.")));
    dialog->confirmButton()->setDefault(false);
    connect(dialog->confirmButton(), &QPushButton::clicked, this, [this, dialog] {
        dialog->accept();
        m_draft->revert();
        window()->close();
    });
    dialog->resize(460, 160);
    dialog->open();
}

} // namespace belay::views

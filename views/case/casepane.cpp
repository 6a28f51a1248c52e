#include "views/case/casepane.h"

#include "models/domain/language.h"
#include "models/domain/watch/flagged.h"
#include "models/engine/watch/watchdogs.h"
#include "views/approvals/gatecard.h"
#include "views/bulk/casedialogs.h"
#include "views/case/actionbar.h"
#include "views/case/cards.h"
#include "views/case/caseheader.h"
#include "views/case/inspector.h"
#include "views/case/lapsecard.h"
#include "views/case/runcard.h"
#include "views/case/stoppedrundialog.h"
#include "views/common/emptystate.h"
#include "views/common/parts.h"
#include "views/plan/planview.h"
#include "views/plan/replaydialog.h"
#include "views/plan/verdictcard.h"
#include "views/theme/icons.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QHideEvent>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedLayout>
#include <QUrl>

namespace belay::views {

using tables::CaseActions;
using tables::OpenCase;

CasePane::CasePane(tables::Session& session, QWidget* parent)
    : QWidget(parent), m_session(session), m_case(new OpenCase(session, this)),
      m_actions(new CaseActions(session, *m_case, this)), m_assign(addCommand(tr("Assign…"), "assign", Qt::Key_A)),
      m_snooze(addCommand(tr("Snooze…"), "snooze", Qt::Key_Z)),
      m_addNote(addCommand(tr("Add a note"), "add_note", Qt::Key_N)),
      m_copySummary(addCommand(tr("Copy redacted summary"), "copy_summary", Qt::Key_C)),
      m_reveal(addCommand(tr("Reveal masked values…"), "reveal", Qt::Key_V)),
      m_openInN8n(addCommand(tr("Open in n8n"), "open_in_n8n", Qt::Key_O)),
      m_stoppedRun(addCommand(tr("Replay a stopped run from the start…"), "replay_stopped", {})),
      m_stop(addCommand(tr("Stop the stuck run…"), "stop_run", {})), m_pages(new QStackedLayout(this)),
      m_empty(new EmptyState), m_header(new CaseHeader(m_openInN8n)),
      m_actionBar(new ActionBar(*m_case, *m_actions,
                                {m_stop, m_assign, m_snooze, m_addNote, m_copySummary, m_reveal, m_openInN8n})),
      m_notice(new Notice("caseNotice")), m_checking(new Notice("checkingNotice")), m_scroll(new QScrollArea),
      m_gate(new GateCard(session)), m_outcome(new OutcomeCard), m_error(new ErrorCard),
      m_verdict(new VerdictCard("verdict", true)), m_request(new PlanView)
{
    setObjectName("casePane");
    setAccessibleName(tr("Case"));
    m_pages->addWidget(m_empty);
    m_pages->addWidget(buildCasePage());
    addActions(commands());
    addAction(m_stoppedRun);
    connectCommands();

    connect(m_case, &OpenCase::changed, this, &CasePane::refresh);
    connect(&session, &tables::Session::changed, this, &CasePane::refreshCommands);
    connect(&session, &tables::Session::instancesChanged, this, &CasePane::refreshCommands);
    connect(m_case, &OpenCase::evidenceChanged, this, &CasePane::refreshCommands);
    refresh();
}

void CasePane::showCase(qint64 key)
{
    if (key != m_case->key())
        m_notice->clear();
    m_case->open(key);
}

QList<QAction*> CasePane::commands() const
{
    return m_actionBar->commands();
}

void CasePane::hideEvent(QHideEvent* event)
{
    // Going to another screen is leaving the case.
    if (!event->spontaneous()) {
        m_case->mask();
        m_actions->stopChecking();
    }
}

QAction* CasePane::addCommand(const QString& text, const QString& name, const QKeySequence& key)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setAutoRepeat(false);
    return action;
}

QWidget* CasePane::buildCasePage()
{
    auto* run = new RunCard(*m_case);
    m_inspector = new Inspector(m_session, *m_case, *m_actions, m_reveal);
    connect(run, &RunCard::nodeChanged, this, [this, run] { m_inspector->setNode(run->currentNode()); });

    auto* lapse = new LapseCard(m_session, *m_case, m_stop);
    auto* cards = new QWidget;
    auto* column = new QVBoxLayout(cards);
    column->setContentsMargins(18, 0, 12, 12);
    column->setSpacing(10);
    for (QWidget* card : std::initializer_list<QWidget*>{m_gate, m_outcome, m_request, m_error, lapse, m_verdict, run})
        column->addWidget(card);
    column->addWidget(m_inspector, 1);
    m_scroll->setWidget(cards);
    m_scroll->setWidgetResizable(true);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_scroll->setFocusPolicy(Qt::NoFocus);

    auto* top = new QVBoxLayout;
    top->setContentsMargins(18, 12, 12, 0);
    top->setSpacing(10);
    for (QWidget* part : std::initializer_list<QWidget*>{m_header, m_actionBar, m_checking, m_notice})
        top->addWidget(part);
    auto* page = new QWidget;
    auto* whole = new QVBoxLayout(page);
    whole->setContentsMargins({});
    whole->setSpacing(10);
    whole->addLayout(top);
    whole->addWidget(m_scroll, 1);
    page->setMinimumWidth(500);
    return page;
}

void CasePane::connectCommands()
{
    connect(m_actions, &CaseActions::reasonNeeded, this, &CasePane::askForReason);
    connect(m_actions, &CaseActions::planNeeded, this, &CasePane::showPlan);
    connect(m_stoppedRun, &QAction::triggered, this, &CasePane::askForStoppedRun);
    connect(m_stop, &QAction::triggered, this, &CasePane::askToStop);
    connect(m_actions, &CaseActions::changed, this, [this] {
        m_checking->showMessage(Tone::Accent, m_actions->isChecking() ? tr("Asking n8n whether a replay is safe…") : "",
                                tr("Cancel"));
    });
    connect(m_actions, &CaseActions::succeeded, this, [this] {
        m_lastReason = {};
        m_notice->clear();
    });
    connect(m_actions, &CaseActions::failed, this, [this](const store::CaseRow& row, const QString& message) {
        const QString name = row.key == m_case->key() ? QString() : row.id.toString() + ": ";
        m_notice->showMessage(Tone::Danger, name + domain::translated(message), tr("Dismiss"));
    });
    connect(m_case, &OpenCase::revealFailed, this,
            [this](const QString& message) { m_notice->showMessage(Tone::Danger, message, tr("Dismiss")); });
    connect(m_checking, &Notice::actionTriggered, m_actions, &CaseActions::stopChecking);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);

    connect(m_assign, &QAction::triggered, this, [this] { offerToAssign(m_session, {m_case->detail()->row}, this); });
    connect(m_snooze, &QAction::triggered, this, [this] { offerToSnooze(m_session, {m_case->detail()->row}, this); });
    connect(m_addNote, &QAction::triggered, this, [this] {
        m_inspector->focusNote();
        m_scroll->ensureWidgetVisible(m_inspector);
    });
    connect(m_copySummary, &QAction::triggered, this, [this] {
        QApplication::clipboard()->setText(m_case->summary());
        m_notice->showMessage(Tone::Good, tr("The redacted summary is on the clipboard."), tr("Dismiss"));
    });
    connect(m_openInN8n, &QAction::triggered, this,
            [this] { QDesktopServices::openUrl(QUrl(m_case->detail()->linkTo(*m_case->linkedAttempt()))); });
    connect(m_reveal, &QAction::triggered, this, [this] {
        ask(ReasonDialog::revealQuestion(m_case->detail()->row), {},
            [this, key = m_case->key()](const QString& reason) {
                if (key == m_case->key())
                    m_case->reveal(reason);
            });
    });
}

void CasePane::refresh()
{
    refreshCommands();
    const store::CaseDetail* detail = m_case->detail();
    if (!detail) {
        if (!m_case->problem().isEmpty())
            m_empty->setContent(icon("exclamation-triangle"), tr("This case cannot be shown"), m_case->problem());
        else if (m_case->key() == 0)
            m_empty->setContent(icon("inbox"), tr("No case is open"), tr("Choose one in the queue."));
        else
            m_empty->setContent({}, {}, {});
        m_pages->setCurrentWidget(m_empty);
        m_shownKey = 0;
        return;
    }
    if (!m_case->isCurrent())
        return;

    const domain::Attempt* attempt = m_case->attempt();
    const domain::Attempt* failed = attempt && attempt->failure ? attempt : domain::latestFailure(detail->attempts);
    m_header->setCase(*detail, m_case->linkedAttempt());
    m_header->setCosts(m_case->costs(), m_actions->offers(domain::Event::Replay));
    m_gate->setCase(detail->row);
    m_inspector->setHasRun(failed && !domain::isOnlyFlagged(failed));
    m_outcome->setCase(*detail);
    if (failed)
        m_error->setFailure(*failed->failure);
    m_error->setDecision(*detail);
    m_error->setVisible(failed != nullptr);
    placeGate(failed != nullptr);
    m_verdict->setVerdict(detail->verdict,
                          m_actions->needsFreshStart() ? tr("It can only be replayed from the start") : QString());
    m_verdict->setVisible(m_actions->offers(domain::Event::Replay));
    const store::Replay* request = m_actions->request();
    if (request)
        m_request->setPlan(planOf(*request, detail->verdict));
    m_request->setVisible(request != nullptr);
    m_pages->setCurrentIndex(1);
    if (std::exchange(m_shownKey, detail->row.key) != detail->row.key) {
        m_scroll->verticalScrollBar()->setValue(0);
        emit caseShown(m_shownKey);
    }
}

/// A gate leads while it is what the case is about. One that a failed run had passed comes last.
void CasePane::placeGate(bool hasFailure)
{
    const bool waits = m_actions->offers(domain::Event::Approve) && !m_actions->request();
    auto* column = static_cast<QBoxLayout*>(m_scroll->widget()->layout());
    column->removeWidget(m_gate);
    column->insertWidget(waits || !hasFailure ? 0 : -1, m_gate, hasFailure ? 0 : 2);
}

void CasePane::refreshCommands()
{
    const domain::Attempt* attempt = m_case->isCurrent() ? m_case->linkedAttempt() : nullptr;
    const bool isInN8n = attempt && !attempt->isPruned;
    const QString notOperator = tables::whyNotInRole(m_session, domain::Role::Operator);
    const auto offerToOperators = [&](QAction* action, bool applies, const QString& tip) {
        action->setEnabled(applies && notOperator.isEmpty());
        action->setToolTip(notOperator.isEmpty() ? tip : notOperator);
    };
    m_copySummary->setEnabled(m_case->isCurrent());
    m_openInN8n->setEnabled(isInN8n || (attempt && attempt->run.id < 0));
    m_reveal->setVisible(!domain::isOnlyFlagged(attempt));
    m_assign->setVisible(m_case->detail() && domain::isOpen(m_case->detail()->row.state));
    m_snooze->setVisible(m_actions->offers(domain::Event::Snooze));
    offerToOperators(m_assign, m_case->isCurrent(), {});
    offerToOperators(m_snooze, m_case->isCurrent(), {});
    offerToOperators(m_addNote, m_case->isCurrent(), {});
    offerToOperators(m_stoppedRun, !m_session.instances().empty(), {});
    offerToOperators(m_reveal, isInN8n && attempt->failure && !m_case->isRevealed() && !m_case->isRevealing(),
                     attempt && attempt->isPruned ? tr("n8n no longer has the original.")
                                                  : tr("Fetches the original from n8n, and logs that."));
}

void CasePane::ask(const ReasonDialog::Question& question, const QString& draft,
                   const std::function<void(const QString&)>& then)
{
    if (isAsking())
        return;
    auto* dialog = new ReasonDialog(question, draft, this);
    connect(dialog, &ReasonDialog::answered, this, then);
    m_dialog = dialog;
    m_dialog->open();
}

void CasePane::askForReason(const tables::Decision& decision)
{
    if (!m_case->detail())
        return;
    const bool isAgain = m_lastReason.caseKey == decision.row.key && m_lastReason.event == decision.event;
    ask(ReasonDialog::questionFor(decision, *m_case->detail(), m_session.user()),
        isAgain ? m_lastReason.text : QString(), [this, decision](const QString& reason) {
            m_lastReason = {decision.row.key, decision.event, reason};
            m_actions->carryOut(decision, reason);
        });
}

void CasePane::showPlan(const store::CaseRow& row, const domain::ReplayChoice& choice, bool edits)
{
    if (isAsking())
        return;
    m_dialog = new ReplayDialog(m_session, row, choice, edits, this);
    connect(m_dialog, &QDialog::accepted, this, [this] {
        m_notice->clear();
        m_case->reload();
    });
    m_dialog->open();
}

void CasePane::askToStop()
{
    const store::CaseRow row = m_case->detail()->row;
    const ReasonDialog::Question question{
        .title = tr("Stop the run"),
        .subject = subjectOf(row),
        .explanation = tr("Belay asks n8n to stop this run. A request that the run has sent may still go through."),
        .warnings = {tr("n8n keeps no record of what a stopped run did, so it cannot go on from where it was.")},
        .confirm = tr("Stop")};
    ask(question, {}, [this, row](const QString& reason) {
        m_session.run(
            tables::Lane::Command, this,
            [key = row.key, reason](store::Store& store, const std::stop_token&) {
                return engine::requestStop(store, key, reason);
            },
            [this, row](const Result<>& done) {
                if (done)
                    emit m_actions->succeeded(row);
                else
                    emit m_actions->failed(row, done.error().message);
            });
    });
}

void CasePane::askForStoppedRun()
{
    if (isAsking())
        return;
    auto* dialog = new StoppedRunDialog(m_session, this);
    connect(dialog, &StoppedRunDialog::caseOpened, this, [this](const store::CaseRow& row) {
        showCase(row.key);
        emit caseChosen(row.id.toString());
    });
    m_dialog = dialog;
    m_dialog->open();
}

} // namespace belay::views

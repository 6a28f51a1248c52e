#include "views/approvals/approvalsscreen.h"

#include "models/domain/language.h"
#include "models/engine/gates/gatecommands.h"
#include "models/store/people.h"
#include "views/approvals/approvalpane.h"
#include "views/approvals/waitlist.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"
#include "views/theme/icons.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>
#include <QStackedLayout>
#include <QTimer>

namespace belay::views {
namespace {

constexpr int maxOtherWaits = 200;

struct Outcome {
    Tone tone = Tone::Neutral;
    QString text;
};

Outcome outcomeOf(store::Db& db, const store::Approval& decided)
{
    using enum domain::CaseState;
    const store::CaseRow row = store::caseOf(db, decided.row.id);
    QString told = decided.gate ? store::gate(db, decided.gate->key).outcome
                                : store::latestReplay(db, row.key).value_or(store::Replay()).outcome;
    if (decided.gate && row.state == PendingManual && !store::isGateCase(row))
        told = ApprovalsScreen::tr("The run went on, and then failed: %1")
                   .arg(isolated(domain::translatedHeadline(row.message)));
    const bool isCalm = row.state == Replaying || row.state == Rejected;
    return {row.state == Resolved ? Tone::Good
            : isCalm              ? Tone::Neutral
                                  : Tone::Warning,
            QString("%1 · %2 · %3").arg(row.id.toString(), wordsFor(row.state), domain::translated(told))};
}

} // namespace

struct ApprovalsScreen::Content {
    std::vector<store::Approval> approvals;
    std::vector<store::OtherWait> waits;
    int waitCount = 0;
    bool mayApproveOwn = false;
    std::optional<Outcome> outcome;
};

ApprovalsScreen::ApprovalsScreen(tables::Session& session)
    : m_session(session), m_notice(new Notice("approvalsNotice")),
      m_templates(new QMenu(tr("Copy the gate template"), this)), m_lists(new QWidget),
      m_list(new WaitList(tr("Waiting for approval"), "approvalList")),
      m_waitsCaption(paragraphLabel({}, Look::Caption)), m_waits(new WaitList(tr("Other waiting runs"), "otherWaits")),
      m_pages(new QStackedLayout), m_pane(new ApprovalPane(session)), m_empty(new EmptyState)
{
    setObjectName("approvalsScreen");
    QPushButton* copy = namedButton(m_templates->title(), "copyGateTemplate");
    auto* top = new QHBoxLayout;
    top->addWidget(plainLabel(tr("Approvals"), Look::Title), 1);
    top->addWidget(copy);

    m_waits->setSelectionMode(QAbstractItemView::NoSelection);
    auto* lists = new QVBoxLayout(m_lists);
    lists->setContentsMargins({});
    lists->addWidget(m_list, 3);
    lists->addWidget(m_waitsCaption);
    lists->addWidget(m_waits, 1);
    m_lists->setMaximumWidth(fontMetrics().averageCharWidth() * 70);
    m_lists->hide();
    m_empty->setObjectName("noApprovals");
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_pane);
    auto* body = new QHBoxLayout;
    body->setSpacing(18);
    body->addWidget(m_lists, 2);
    body->addLayout(m_pages, 3);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 12, 20, 14);
    column->setSpacing(10);
    column->addLayout(top);
    column->addLayout(body, 1);
    column->addWidget(m_notice);
    setFocusProxy(m_list);

    connect(copy, &QPushButton::clicked, this, [this, copy] {
        m_instances.size() > 1 ? m_templates->popup(copy->mapToGlobal(copy->rect().bottomLeft()))
                               : copyTemplate(m_instances.value(0));
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &ApprovalsScreen::showCurrent);
    connect(m_pane, &ApprovalPane::caseRequested, this, &ApprovalsScreen::caseRequested);
    connect(m_pane, &ApprovalPane::decided, this, [this](const store::Approval& approval, const QString& refusal) {
        m_followed = refusal.isEmpty() ? std::optional(approval) : std::nullopt;
        m_notice->showMessage(Tone::Warning, refusal);
        load();
    });
    connect(m_notice, &Notice::actionTriggered, this, [this] {
        if (m_followed)
            emit caseRequested(m_followed->row.id.toString());
    });
    connect(&session, &tables::Session::changed, this, &ApprovalsScreen::load);
    connect(&session, &tables::Session::instancesChanged, this, &ApprovalsScreen::offerTemplates);
    // Other waits come and go without an entry in the log.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &ApprovalsScreen::load);
    clock->start(2000);
    offerTemplates();
}

void ApprovalsScreen::showEvent(QShowEvent*)
{
    load();
}

void ApprovalsScreen::load()
{
    m_isStale = m_isLoading;
    if (!isVisible() || std::exchange(m_isLoading, true))
        return;
    const auto read = [followed = m_followed](store::Db& db) {
        return Content{store::approvals(db), store::otherWaits(db, maxOtherWaits), store::otherWaitCount(db),
                       store::approverCount(db) <= 1,
                       followed ? std::optional(outcomeOf(db, *followed)) : std::nullopt};
    };
    m_session.run(
        tables::Lane::Heavy, this, [read](store::Store& store, const std::stop_token&) { return store.read(read); },
        [this](Result<Content> content) {
            m_isLoading = false;
            content ? showContent(std::move(*content)) : m_notice->showMessage(Tone::Danger, content.error().message);
            if (m_isStale)
                load();
        });
}

void ApprovalsScreen::showContent(Content content)
{
    m_approvals = std::move(content.approvals);
    m_mayApproveOwn = content.mayApproveOwn;
    std::vector<WaitList::Entry> entries;
    entries.reserve(m_approvals.size());
    for (const store::Approval& each : m_approvals) {
        entries.push_back({each.row.id.toString(), each.row.workflowName,
                           each.gate ? domain::translatedHeadline(each.summary())
                                     : tr("Replay, asked for by %1").arg(each.replay->requestedBy),
                           each.deadline()});
    }
    m_list->setEntries(entries);
    entries.clear();
    for (const store::OtherWait& wait : content.waits)
        entries.push_back({wait.id.toString(), wait.workflowName, wait.node, wait.deadline});
    m_waits->setEntries(entries);

    const bool wasEmpty = !m_list->isVisible();
    m_waitsCaption->setText(tr("Waiting in n8n, not at a gate: %1. Belay never resumes or retries these.")
                                .arg(countText(content.waitCount)));
    m_list->setHidden(m_approvals.empty());
    m_waitsCaption->setHidden(content.waits.empty());
    m_waits->setHidden(content.waits.empty());
    m_lists->setHidden(m_approvals.empty() && content.waits.empty());
    if (wasEmpty && m_list->isVisible())
        m_list->setFocus();
    m_empty->setContent(icon("shield-check"), tr("Nothing waits for approval"),
                        tr("Runs that reach an approval gate appear here, and so do replays in L1.\n\nTo put a gate "
                           "before a payment or a message, choose its node under Workflows, or paste the gate template "
                           "into n8n."));
    if (content.outcome && m_followed)
        m_notice->showMessage(content.outcome->tone, content.outcome->text, tr("Open the case"));
    showCurrent();
}

void ApprovalsScreen::showCurrent()
{
    const int row = m_list->currentRow();
    if (row >= 0)
        m_pane->setApproval(m_approvals[row], m_mayApproveOwn);
    m_pages->setCurrentWidget(row >= 0 ? static_cast<QWidget*>(m_pane) : m_empty);
}

void ApprovalsScreen::offerTemplates()
{
    QStringList names;
    for (const store::Instance& instance : m_session.instances())
        names << instance.settings.name;
    if (std::exchange(m_instances, names) == names)
        return;
    m_templates->clear();
    for (const QString& name : names)
        m_templates->addAction(tr("For %1").arg(withoutMnemonics(name)), this, [this, name] { copyTemplate(name); });
}

void ApprovalsScreen::copyTemplate(const QString& instance)
{
    m_followed.reset();
    if (instance.isEmpty())
        return m_notice->showMessage(Tone::Warning,
                                     tr("Connect an instance first: the gate needs a credential in it."));
    m_notice->showMessage(Tone::Neutral, tr("Getting the gate's credential…"));
    m_session.run(
        tables::Lane::Network, this,
        [instance](store::Store& store, const std::stop_token& stop) {
            return engine::gateTemplate(store, instance, engine::defaultGateMinutes, stop);
        },
        [this](const Result<QString>& text) {
            if (!text)
                return m_notice->showMessage(Tone::Danger, text.error().message);
            QGuiApplication::clipboard()->setText(*text);
            m_notice->showMessage(Tone::Good, tr("Copied. Paste it into n8n's editor, lead the items into its first "
                                                 "node, and lead its true output to the action."));
        });
}

} // namespace belay::views

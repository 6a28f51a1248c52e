#include "views/watch/watchdogpanel.h"

#include "models/domain/language.h"
#include "models/engine/watch/watchdogs.h"
#include "models/tables/caseactions.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QScrollArea>
#include <QTimer>

namespace belay::views {
namespace {

using engine::Watchdog;
using engine::WatchdogReport;

QString scheduleText(const WatchdogReport& report)
{
    constexpr size_t maxRulesShown = 6;
    QStringList lines;
    for (const domain::TickRule& rule : std::span(report.rules).first(std::min(report.rules.size(), maxRulesShown)))
        lines << isolated(shortened(rule.node, 60)) + ": " + shortened(domain::translated(rule.words), 200);
    if (report.rules.size() > maxRulesShown)
        lines << WatchdogPanel::tr("And %1 more rules").arg(report.rules.size() - maxRulesShown);
    if (!report.rules.empty()) {
        lines << (report.zone.isEmpty() ? WatchdogPanel::tr("Its time zone is not known yet, so Belay allows for any.")
                                        : WatchdogPanel::tr("Time zone: %1").arg(report.zone));
        lines << (report.lastFiredAt == 0 ? WatchdogPanel::tr("Belay has not seen it fire.")
                                          : WatchdogPanel::tr("Last fired: %1").arg(localTime(report.lastFiredAt)));
    }
    if (report.nextDueAt != 0)
        lines << WatchdogPanel::tr("Next due by: %1").arg(localTime(report.nextDueAt));
    if (!report.whyNoSchedule.isEmpty())
        lines << domain::translated(report.whyNoSchedule);
    return leftToRight(lines.join('\n'));
}

} // namespace

WatchdogPanel::WatchdogPanel(tables::Session& session)
    : m_session(session), m_notice(new Notice("watchdogNotice")),
      m_schedule(makeSwitch(Watchdog::Schedule, tr("Its schedule does not fire"), tr("Switch the schedule watchdog"))),
      m_unpublished(makeSwitch(Watchdog::Unpublished, tr("It is unpublished"), tr("Switch the unpublished watchdog"))),
      m_stuck(makeSwitch(Watchdog::Stuck, tr("A run is stuck"), tr("Switch the stuck-run watchdog"))),
      m_silence(new QLineEdit)
{
    setObjectName("watchdogPanel");
    setAccessibleName(tr("Watchdogs"));
    m_silence->setObjectName("longestSilence");
    m_silence->setAccessibleName(tr("Longest silence"));
    m_silence->setPlaceholderText(tr("such as 2h"));
    m_silence->setMaximumWidth(140);
    auto* silence = new QHBoxLayout;
    silence->addWidget(plainLabel(tr("It has not run for")));
    silence->addWidget(m_silence);
    silence->addStretch();

    auto* page = new QFrame;
    setLook(page, Look::Surface);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 8, 0, 0);
    column->setSpacing(4);
    column->addWidget(m_notice);
    column->addWidget(plainLabel(tr("Open a case when"), Look::Strong));
    for (const Switch& each : {m_schedule, m_unpublished, m_stuck}) {
        column->addWidget(each.box);
        column->addWidget(each.note);
    }
    column->addLayout(silence);
    column->addStretch();
    auto* scroll = new QScrollArea;
    scroll->setWidget(page);
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setFocusPolicy(Qt::NoFocus);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(scroll);

    addAction(tr("Set the workflow's longest silence"), m_silence, [this] { m_silence->setFocus(); });
    connect(m_silence, &QLineEdit::editingFinished, this, &WatchdogPanel::saveSilence);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    // A run that fires is not logged, so nothing else tells of it.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &WatchdogPanel::load);
    timer->start(std::chrono::seconds(5));
    setEnabled(false);
}

WatchdogPanel::Switch WatchdogPanel::makeSwitch(Watchdog watchdog, const QString& text, const QString& command)
{
    const Switch made{new QCheckBox(text), paragraphLabel({}, Look::Muted)};
    made.box->setObjectName(domain::nameOf(watchdog) + "Watchdog");
    made.box->setAccessibleName(tr("Open a case when: %1").arg(text));
    made.note->setObjectName(domain::nameOf(watchdog) + "WatchdogNote");
    made.note->setContentsMargins(22, 0, 0, 6);
    addAction(command, made.box, &QCheckBox::click);
    connect(made.box, &QCheckBox::clicked, this, [this, watchdog](bool turnsOn) {
        change([=](store::Store& store, const engine::WorkflowId& id) {
            return engine::setWatchdog(store, {id}, watchdog, turnsOn, {});
        });
    });
    return made;
}

void WatchdogPanel::setWorkflow(qint64 key)
{
    if (key == m_key)
        return;
    saveSilence();
    m_key = key;
    m_id.clear();
    m_notice->clear();
    setEnabled(false);
    load();
}

void WatchdogPanel::showEvent(QShowEvent*)
{
    load();
}

void WatchdogPanel::load()
{
    m_job.cancel();
    if (m_key == 0 || !isVisible())
        return;
    m_job = m_session.run(
        tables::Lane::Quick, this,
        [key = m_key](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return engine::watchdogReports(db, key).at(0); });
        },
        [this](const Result<WatchdogReport>& report) {
            if (report)
                present(*report);
            else
                m_notice->showMessage(Tone::Danger, report.error().message);
        });
}

void WatchdogPanel::present(const WatchdogReport& report)
{
    m_instance = report.workflow.instance;
    m_id = report.workflow.id;
    setEnabled(true);
    const auto fill = [&](const Switch& each, Watchdog watchdog, const QString& note) {
        const bool isOn = engine::isOn(report.watched, watchdog);
        const QString whyNot = tables::whyNotInRole(m_session, isOn ? domain::Role::Admin : domain::Role::Operator);
        each.box->setChecked(isOn);
        each.box->setEnabled(whyNot.isEmpty());
        each.box->setToolTip(whyNot);
        each.note->setText(note);
    };
    fill(m_schedule, Watchdog::Schedule, scheduleText(report));
    fill(m_unpublished, Watchdog::Unpublished,
         report.whyNoUnpublished.isEmpty()
             ? tr("Or archived, or deleted.")
             : tr("%1 So this opens no case.").arg(domain::translated(report.whyNoUnpublished)));
    fill(m_stuck, Watchdog::Stuck,
         tr("After %1, not counting its waits.").arg(domain::translated(domain::durationText(report.stuckAfterMs))));

    const QString notOperator = tables::whyNotInRole(m_session, domain::Role::Operator);
    m_silence->setEnabled(notOperator.isEmpty());
    m_silence->setToolTip(notOperator);
    const qint64 silence = report.watched.longestSilenceMs;
    const QString text = silence > 0 ? domain::durationText(silence) : QString();
    if (!m_silence->isModified() && m_silence->text() != text)
        m_silence->setText(text);
}

void WatchdogPanel::saveSilence()
{
    if (!m_silence->isModified())
        return;
    m_silence->setModified(false);
    change([typed = m_silence->text().trimmed()](store::Store& store, const engine::WorkflowId& id) {
        return engine::setLongestSilence(store, {id}, typed.isEmpty() ? "none" : typed);
    });
}

void WatchdogPanel::change(const std::function<Result<>(store::Store&, const engine::WorkflowId&)>& work)
{
    if (m_id.isEmpty())
        return;
    m_job.cancel();
    m_session.run(
        tables::Lane::Command, this,
        [work, id = engine::WorkflowId{m_instance, m_id}](store::Store& store, const std::stop_token&) {
            return work(store, id);
        },
        [this](const Result<>& done) {
            m_notice->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
            load();
        });
}

} // namespace belay::views

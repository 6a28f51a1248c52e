#include "views/alerts/reportpage.h"

#include "models/domain/language.h"
#include "views/charts/timechart.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/windowlanguage.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QTextEdit>

namespace belay::views {

ReportPage::ReportPage(tables::Session& session)
    : m_session(session), m_title(plainLabel({}, Look::Strong)), m_later(namedButton(tr("Later"), "laterWeek")),
      m_notice(new Notice("reportNotice")), m_curve(new TimeChart), m_text(new QTextEdit)
{
    QPushButton* earlier = namedButton(tr("Earlier"), "earlierWeek");
    QPushButton* sendNow = namedButton(tr("Send now"), "sendReport");
    m_text->setObjectName("reportText");
    m_text->setAccessibleName(tr("The weekly report"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_text->document()->setDocumentMargin(12);

    auto* bar = new QHBoxLayout;
    bar->addWidget(m_title);
    bar->addWidget(plainLabel(tr("Sent each Monday at 9:00, for the week before."), Look::Muted), 1);
    for (QPushButton* button : {earlier, m_later, sendNow})
        bar->addWidget(button);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addLayout(bar);
    column->addWidget(m_notice);
    column->addWidget(m_curve, 1);
    column->addWidget(m_text, 2);

    const auto step = [this](int days) {
        m_day = m_day.addDays(days);
        load();
    };
    connect(earlier, &QPushButton::clicked, this, [step] { step(-7); });
    connect(m_later, &QPushButton::clicked, this, [step] { step(7); });
    connect(sendNow, &QPushButton::clicked, this, &ReportPage::send);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    addAction(tr("Send this weekly report"), this, &ReportPage::send);
}

void ReportPage::showEvent(QShowEvent*)
{
    load();
}

void ReportPage::load()
{
    m_later->setEnabled(engine::mondayOf(m_day).addDays(7) <= QDate::currentDate());
    m_loading.cancel();
    m_loading = m_session.run(
        tables::Lane::Heavy, this,
        [day = m_day](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return engine::weeklyReport(db, day); });
        },
        [this](const Result<engine::WeeklyReport>& report) {
            report ? present(*report) : m_notice->showMessage(Tone::Danger, report.error().message, tr("Dismiss"));
        });
}

void ReportPage::present(const engine::WeeklyReport& report)
{
    m_title->setText(domain::translated(report.title));
    ChartData curve{.caption = tr("Alerts a day"),
                    .series = {{.name = tr("Weeks before"), .shade = 2}, {.name = tr("This week")}},
                    .leastTop = 4,
                    .leastStep = 1};
    for (const auto& [day, alerts] : report.alertCurve) {
        curve.buckets.push_back({dateText(day.startOfDay(), tr("d MMM")), locale().toString(day)});
        const auto count = std::optional(static_cast<double>(alerts));
        curve.series[0].values.push_back(day < report.monday ? count : std::nullopt);
        curve.series[1].values.push_back(day < report.monday ? std::nullopt : count);
    }
    m_curve->setData(std::move(curve));

    QString html;
    for (const engine::ReportSection& section : report.sections) {
        html += "<p style='line-height: 130%'><b>" + domain::translated(section.title).toHtmlEscaped() + "</b>";
        for (const QString& line : section.lines)
            html += "<br>" + leftToRight(withoutBidiControls(domain::translated(line))).toHtmlEscaped();
        html += "</p>";
    }
    m_text->setHtml(html);
}

void ReportPage::send()
{
    m_session.run(
        tables::Lane::Command, this,
        [day = m_day](store::Store& store, const std::stop_token&) { return engine::sendWeeklyReport(store, day); },
        [this](const Result<>& sent) {
            m_notice->showMessage(sent ? Tone::Neutral : Tone::Danger,
                                  sent ? tr("The report is on its way.") : sent.error().message, tr("Dismiss"));
        });
}

} // namespace belay::views

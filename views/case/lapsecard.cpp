#include "views/case/lapsecard.h"

#include "models/domain/language.h"
#include "models/domain/runs/rundata.h"
#include "models/tables/caseactions.h"
#include "views/common/labels.h"
#include "views/plan/verdictcard.h"
#include "views/workflows/actionbutton.h"

#include <QGridLayout>

namespace belay::views {
namespace {

/// The whole of a longer list is under Error.
QString detailsIn(const Json& data)
{
    constexpr qsizetype maxLines = 8;
    constexpr qsizetype maxLength = 300;
    const Json& error = domain::rundata::error(data);
    if (json::text(json::at(error, "name")) != "SilentFailure")
        return {};
    const QStringList all =
        domain::translated(json::text(json::at(error, "description"))).split('\n', Qt::SkipEmptyParts);
    QStringList lines;
    for (const QString& line : all.mid(0, maxLines))
        lines << shortened(line, maxLength);
    if (all.size() > maxLines)
        lines << LapseCard::tr("And %1 more.").arg(all.size() - maxLines);
    return leftToRight(lines.join('\n'));
}

QString whyOver(const store::CaseDetail& detail)
{
    QString why;
    for (const store::AuditEntry& entry : detail.history) {
        if (entry.action == "flag_over")
            why = entry.reason;
    }
    return why;
}

} // namespace

LapseCard::LapseCard(tables::Session& session, const tables::OpenCase& openCase, QAction* stop)
    : m_session(session), m_case(openCase), m_stop(stop), m_news(paragraphLabel({}, Look::Strong)),
      m_details(paragraphLabel()), m_stopButton(buttonFor(stop, tr("Stop the run…"), "stopRunButton", Look::Primary))
{
    m_news->setObjectName("lapseNews");
    m_details->setObjectName("lapseDetails");
    QGridLayout* grid = cardGrid(this, "lapseCard");
    auto* texts = new QVBoxLayout;
    texts->addWidget(m_news);
    texts->addWidget(m_details);
    grid->addLayout(texts, 0, 0);
    grid->addWidget(m_stopButton, 0, 1, Qt::AlignVCenter);
    grid->setColumnStretch(0, 1);
    connect(&openCase, &tables::OpenCase::changed, this, &LapseCard::load);
    connect(&openCase, &tables::OpenCase::evidenceChanged, this, &LapseCard::refresh);
    m_stop->setVisible(false);
    hide();
}

void LapseCard::load()
{
    if (std::exchange(m_caseKey, m_case.key()) != m_case.key()) {
        m_job.cancel();
        m_stuck.reset();
    }
    if (m_case.isCurrent()) {
        m_job = m_session.run(
            tables::Lane::Quick, this,
            [key = m_caseKey](store::Store& store, const std::stop_token&) {
                return store.read([&](store::Db& db) { return store::stuckRunOfCase(db, key); });
            },
            [this, key = m_caseKey](const Result<std::optional<store::LongRun>>& stuck) {
                if (key == m_caseKey)
                    m_stuck = stuck.value_or(std::nullopt);
                refresh();
            });
    }
    refresh();
}

void LapseCard::refresh()
{
    const QString notOperator = tables::whyNotInRole(m_session, domain::Role::Operator);
    m_stop->setVisible(m_stuck && !m_stuck->hasEnded && m_stuck->stop != store::StopStatus::Stopped);
    m_stop->setEnabled(m_stuck && !m_stuck->isBeingStopped() && m_case.isCurrent() && notOperator.isEmpty());
    m_stopButton->setToolTip(notOperator);

    const store::CaseDetail* detail = m_case.detail();
    const std::shared_ptr<const Json>& evidence = m_case.evidence().data;
    // A closed case has its own card for how it ended.
    const bool isOpen = detail && domain::isOpen(detail->row.state);
    m_news->setText(domain::translated(!isOpen ? QString() : m_stuck ? m_stuck->outcome : whyOver(*detail)));
    m_details->setText(evidence ? detailsIn(*evidence) : QString());
    for (QLabel* label : {m_news, m_details})
        label->setVisible(!label->text().isEmpty());
    setVisible(m_stop->isVisible() || !m_news->text().isEmpty() || !m_details->text().isEmpty());
}

} // namespace belay::views

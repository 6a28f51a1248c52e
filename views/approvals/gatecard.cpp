#include "views/approvals/gatecard.h"

#include "models/engine/gates/gatecommands.h"
#include "views/approvals/countdown.h"
#include "views/case/jsonview.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QTimer>

#include <nlohmann/json.hpp>

namespace belay::views {
namespace {

using store::GateStatus;

struct Loaded {
    std::optional<store::Gate> gate;
    std::shared_ptr<const Json> request;
};

Loaded gateOfCase(store::Db& db, qint64 caseKey)
{
    Loaded loaded{store::currentGate(db, caseKey)};
    if (const auto all = loaded.gate ? std::vector<store::Gate>() : store::gatesOfCase(db, caseKey); !all.empty())
        loaded.gate = all.back();
    if (loaded.gate)
        loaded.request = store::gateRequest(db, loaded.gate->key);
    return loaded;
}

/// A line for each fact of a single item, or else for each of the first items.
QStringList factLines(const Json& request)
{
    constexpr qint64 maxLines = 6;
    const auto facts = json::elements(json::at(request, "facts"));
    const qint64 count = json::integer(json::at(request, "item_count"));
    const std::pair<const char*, QString> labels[] = {
        {"amount", GateCard::tr("Amount")}, {"recipient", GateCard::tr("Recipient")}, {"text", GateCard::tr("Text")}};
    QStringList lines;
    for (qint64 item = 0; item < std::min<qint64>(std::ssize(facts), maxLines); ++item) {
        QStringList parts;
        for (const auto& [key, label] : labels) {
            if (const QString value = json::text(json::at(facts[item], key)); !value.isEmpty())
                parts << GateCard::tr("%1: %2").arg(label, isolated(shortened(value, count == 1 ? 400 : 60)));
        }
        if (count == 1)
            return parts;
        if (!parts.isEmpty())
            lines << QString("%1. ").arg(item + 1) + parts.join(" · ");
    }
    lines
        << (count > std::ssize(facts)
                ? GateCard::tr("%1 items, of which Belay keeps %2. Reveal shows them all.").arg(count).arg(facts.size())
                : GateCard::tr("%1 items in all. One approval lets them all through.").arg(count));
    return lines;
}

} // namespace

GateCard::GateCard(tables::Session& session)
    : m_session(session), m_caption(plainLabel({}, Look::Caption)), m_countdown(plainLabel({}, Look::Strong)),
      m_reveal(namedButton({}, "revealGate", Look::Link)), m_revealAction(new QAction(this)),
      m_action(paragraphLabel({}, Look::Strong)), m_facts(paragraphLabel()), m_notice(new Notice("gateNotice")),
      m_data(new JsonView(session, tr("Items and parameters of the action"), "gateData"))
{
    setObjectName("gateCard");
    setAccessibleName(tr("Approval gate"));
    setLook(this, Look::Card);
    m_countdown->setObjectName("gateCountdown");
    m_action->setObjectName("gateAction");
    m_facts->setObjectName("gateFacts");
    m_data->setMinimumHeight(fontMetrics().height() * 8);
    setLook(m_data, Look::Bare);
    auto* rule = new QFrame;
    setLook(rule, Look::Rule);
    auto* top = new QHBoxLayout;
    top->addWidget(m_caption, 1);
    top->addWidget(m_countdown);
    top->addWidget(m_reveal);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 10);
    column->addLayout(top);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_action, m_facts, m_notice, rule})
        column->addWidget(widget);
    column->addWidget(m_data, 1);
    addAction(m_revealAction);
    hide();

    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &GateCard::showStatus);
    clock->start(1000);
    connect(m_reveal, &QPushButton::clicked, this, &GateCard::toggleReveal);
    connect(m_revealAction, &QAction::triggered, this, &GateCard::toggleReveal);
    connect(&session, &tables::Session::changed, this, [this] {
        if (m_gate && !hasEnded(m_gate->status))
            load();
    });
}

void GateCard::setCase(const store::CaseRow& row)
{
    if (row == m_row)
        return;
    if (row.key != m_row.key) {
        m_gate.reset();
        dropRevealed();
        hide();
    }
    m_row = row;
    load();
}

void GateCard::hideEvent(QHideEvent*)
{
    dropRevealed();
}

void GateCard::load()
{
    m_loading.cancel();
    m_loading = m_session.run(
        tables::Lane::Quick, this,
        [key = m_row.key](store::Store& store, const std::stop_token&) {
            return store.read([&](store::Db& db) { return gateOfCase(db, key); });
        },
        [this](Result<Loaded> loaded) {
            if (!loaded || loaded->gate == m_gate)
                return;
            const bool isSame = loaded->gate && loaded->gate->digest == digest();
            m_gate = std::move(loaded->gate);
            if (!isSame) {
                m_request = std::move(loaded->request);
                dropRevealed();
            }
            const GateStatus status = m_gate ? m_gate->status : GateStatus::Waiting;
            const bool isWell = status == GateStatus::Passed || status == GateStatus::Accepted;
            const bool isCalm =
                status == GateStatus::Queued || status == GateStatus::Sent || status == GateStatus::Rejected;
            m_notice->showMessage(isWell   ? Tone::Good
                                  : isCalm ? Tone::Neutral
                                           : Tone::Warning,
                                  m_gate ? m_gate->outcome : QString());
            showStatus();
            setVisible(m_gate.has_value());
            emit gateShown();
        });
}

void GateCard::showStatus()
{
    const bool waits = m_gate && m_gate->status == GateStatus::Waiting;
    m_caption->setText(waits ? tr("About to happen") : tr("Approval gate"));
    m_countdown->setVisible(waits);
    if (!waits)
        return;
    m_countdown->setText(countdownText(m_gate->deadline));
    m_countdown->setToolTip(m_gate->deadline == 0 ? QString() : timeWithZone(m_gate->deadline));
    setTone(m_countdown, countdownTone(m_gate->deadline));
}

void GateCard::showRequest()
{
    const QString warning = tr("Nothing is masked now, and that is logged.");
    if (m_revealed || m_notice->text() == warning)
        m_notice->showMessage(Tone::Warning, m_revealed ? warning : QString());
    m_reveal->setText(m_revealed ? tr("Mask again") : tr("Reveal"));
    m_revealAction->setText(m_revealed ? tr("Mask the gate's values again") : tr("Reveal the gate's masked values"));
    if (!m_gate) {
        m_facts->clear();
        return m_data->release();
    }
    const std::shared_ptr<const Json> shown = m_revealed ? m_revealed : m_request;
    const auto field = [&](std::string_view key) -> const Json& { return json::at(*shown, key); };
    QString action = isolated(json::text(field("node")));
    if (const QString does = json::text(field("does")); !does.isEmpty())
        action += ": " + isolated(does);
    for (const QString& other : json::texts(field("also")))
        action += tr(", and %1").arg(isolated(other));
    const bool isRemoved = shown->is_null();
    m_action->setText(isRemoved          ? tr("The evidence of this gate has been removed.")
                      : action.isEmpty() ? tr("Nothing follows the gate")
                                         : action);
    m_facts->setText(isRemoved ? QString() : factLines(*shown).join('\n'));
    m_facts->setVisible(!m_facts->text().isEmpty());
    m_data->present(shown,
                    {{tr("Items"), &field("items"), true},
                     {tr("Parameters"), &field("parameters")},
                     {tr("Read from earlier nodes"), &field("earlier")}},
                    digest(), {});
}

void GateCard::dropRevealed()
{
    m_revealing.cancel();
    m_revealed.reset();
    showRequest();
}

void GateCard::toggleReveal()
{
    if (m_revealed || !m_gate)
        return dropRevealed();
    auto* dialog = new ReasonDialog(ReasonDialog::revealQuestion(m_row), {}, this);
    connect(dialog, &ReasonDialog::answered, this, [this, key = m_gate->key](const QString& reason) {
        m_revealing = m_session.run(
            tables::Lane::Network, this,
            [key, reason](store::Store& store, const std::stop_token& stop) {
                return engine::revealGate(store, key, reason, stop);
            },
            [this, key](Result<std::shared_ptr<const Json>> revealed) {
                if (!revealed)
                    return m_notice->showMessage(Tone::Danger, revealed.error().message);
                if (m_gate && m_gate->key == key)
                    m_revealed = std::move(*revealed);
                showRequest();
            });
    });
    dialog->open();
}

} // namespace belay::views

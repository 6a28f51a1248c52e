#include "views/policy/livecards.h"

#include "models/domain/language.h"
#include "models/engine/auto/breakers.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/findings.h"
#include "models/tables/caseactions.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/words.h"
#include "views/policy/controls.h"

#include <QBoxLayout>
#include <QPushButton>

namespace belay::views {
namespace {

LiveCard::Item breakerItem(const engine::BreakerRow& row)
{
    using engine::BreakerState;
    using store::BreakerMode;
    const QString state = row.state == BreakerState::Open         ? LiveCard::tr("Open since %1")
                          : row.state == BreakerState::ForcedOpen ? LiveCard::tr("Forced open since %1")
                                                                  : LiveCard::tr("Forced closed since %1");
    QStringList facts{state.arg(localTime(row.since))};
    if (row.waitingCases > 0)
        facts << countText(row.waitingCases, LiveCard::tr("case waits"), LiveCard::tr("cases wait"));
    if (row.nextProbeAt > 0)
        facts << LiveCard::tr("next probe %1").arg(localTime(row.nextProbeAt));
    LiveCard::Item item{row.workflow.instance + '/' + row.workflow.id,
                        isolated(row.workflowName) + " › " + isolated(row.node), facts.join(" · ")};
    const auto offer = [&](BreakerMode mode, const char* name, const QString& text, const QString& explanation) {
        item.offers.push_back({name, text, explanation, [row, mode](store::Store& store, const QString& reason) {
                                   return engine::forceBreaker(store, row.workflow, row.node, mode, reason);
                               }});
    };
    if (row.state != BreakerState::ForcedOpen)
        offer(BreakerMode::ForcedOpen, "forceOpen", LiveCard::tr("Force open"),
              LiveCard::tr("No retry and no probe goes to this node, until someone changes that."));
    if (row.state != BreakerState::ForcedClosed)
        offer(BreakerMode::ForcedClosed, "forceClosed", LiveCard::tr("Force closed"),
              LiveCard::tr("The cases that wait are retried, however often the node fails."));
    if (row.state != BreakerState::Open)
        offer(BreakerMode::Auto, "breakerAuto", LiveCard::tr("Automatic"),
              LiveCard::tr("The breaker opens and closes by the policy again."));
    return item;
}

LiveCard::Items breakerItems(store::Db& db)
{
    LiveCard::Items items;
    for (const engine::BreakerRow& row : engine::breakers(db)) {
        if (row.state != engine::BreakerState::Closed)
            items.push_back(breakerItem(row));
    }
    return items;
}

LiveCard::Items lowTierItems(store::Db& db)
{
    LiveCard::Items items;
    const std::vector<store::WorkflowRow> workflows = store::workflows(db);
    const QHash<qint64, domain::Readiness> readiness = store::readiness(db, workflows);
    for (const store::WorkflowRow& row : workflows) {
        const std::vector<domain::Finding> findings = readiness.value(row.key).findings;
        const auto found = std::ranges::find(findings, domain::ReadinessRule::TierTooLow, &domain::Finding::rule);
        if (found == findings.end())
            continue;
        const engine::WorkflowId id{row.instance, row.id};
        const domain::Tier tier = found->raiseTo;
        const LiveCard::Offer raise{
            "raiseTier", LiveCard::tr("Make it %1").arg(badgeFor(tier)),
            LiveCard::tr("Its open cases follow it to %1. Only an admin can lower it again.").arg(wordsFor(tier)),
            [id, tier](store::Store& store, const QString& reason) {
                return engine::setTiers(store, {id}, tier, reason);
            }};
        items.push_back({row.fullId(),
                         badgeFor(row.tier) + " · " + isolated(row.name),
                         isolated(found->node) + ": " + domain::translated(found->message),
                         {raise}});
    }
    return items;
}

} // namespace

LiveCard::LiveCard(tables::Session& session, const QString& caption, QString whenEmpty, Items (*read)(store::Db&))
    : m_session(session), m_whenEmpty(std::move(whenEmpty)), m_notice(new Notice("cardNotice")),
      m_rows(new QVBoxLayout), m_reader(
                                   session, tables::Lane::Heavy, this,
                                   [read](store::Store& store, const std::stop_token&) { return store.read(read); },
                                   [this](Result<Items> items) { take(std::move(items)); })
{
    setAccessibleName(caption);
    QVBoxLayout* column = makeCard(this, plainLabel(caption, Look::Caption));
    column->addWidget(m_notice);
    m_rows->setSpacing(4);
    column->addLayout(m_rows);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
}

void LiveCard::take(Result<Items> items)
{
    if (!items)
        return m_notice->showMessage(Tone::Danger, items.error().message, tr("Dismiss"));
    const QString whyNot = tables::whyNotInRole(m_session, domain::Role::Operator);
    if (m_items == *items && m_whyNot == whyNot)
        return;
    m_items = std::move(*items);
    m_whyNot = whyNot;
    showItems();
}

void LiveCard::showItems()
{
    clearWidgets(m_rows);
    const Items items = m_items.value_or(Items());
    if (items.empty())
        m_rows->addWidget(paragraphLabel(m_whenEmpty, Look::Muted));
    for (const Item& item : std::span(items).first(std::min(items.size(), m_shown))) {
        QLabel* title = new ElidedLabel(Look::Strong);
        title->setText(item.title);
        QLabel* detail = paragraphLabel(leftToRight(item.detail), Look::Muted);
        detail->setObjectName(objectName() + "Detail");
        QWidgetList buttons;
        for (const Offer& offer : item.offers) {
            QPushButton* button = namedButton(offer.text, offer.objectName);
            button->setAccessibleName(offer.text + ": " + item.title);
            button->setEnabled(m_whyNot.isEmpty());
            button->setToolTip(plainToolTip(m_whyNot.isEmpty() ? offer.explanation : m_whyNot));
            button->addAction(withoutMnemonics(button->accessibleName()), button, &QPushButton::click);
            connect(button, &QPushButton::clicked, this, [this, item, offer] { ask(item, offer); });
            buttons << button;
        }
        m_rows->addWidget(title);
        m_rows->addWidget(detail);
        m_rows->addWidget(inRow(buttons), 0, Qt::AlignLeft);
    }
    if (items.size() > m_shown) {
        QPushButton* more = namedButton(tr("Show more (%1)").arg(items.size() - m_shown), "showMore", Look::Link);
        connect(more, &QPushButton::clicked, this, [this] {
            m_shown *= 4;
            showItems();
        });
        m_rows->addWidget(more, 0, Qt::AlignLeft);
    }
    restoreTabOrder(parentWidget());
}

void LiveCard::ask(const Item& item, const Offer& offer)
{
    auto* dialog = new ReasonDialog({.title = offer.text,
                                     .subject = item.title + " · " + item.id,
                                     .explanation = offer.explanation,
                                     .confirm = offer.text},
                                    {}, this);
    connect(dialog, &ReasonDialog::answered, this, [this, act = offer.act](const QString& reason) {
        m_session.run(
            tables::Lane::Command, this,
            [act, reason](store::Store& store, const std::stop_token&) { return act(store, reason); },
            [this](const Result<>& done) {
                m_notice->showMessage(Tone::Danger, done ? QString() : done.error().message, tr("Dismiss"));
                load();
            });
    });
    dialog->open();
}

LiveCard* breakersCard(tables::Session& session)
{
    auto* card = new LiveCard(session, LiveCard::tr("Circuit breakers"), LiveCard::tr("All are closed."), breakerItems);
    card->setObjectName("breakers");
    return card;
}

LiveCard* lowTiersCard(tables::Session& session)
{
    auto* card = new LiveCard(session, LiveCard::tr("Tier may be too low"),
                              LiveCard::tr("None, among the workflows that Belay has read."), lowTierItems);
    card->setObjectName("lowTiers");
    return card;
}

} // namespace belay::views

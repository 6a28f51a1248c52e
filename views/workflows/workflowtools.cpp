#include "views/workflows/workflowtools.h"

#include "models/engine/workflows/tiercommands.h"
#include "models/engine/workflows/workflowcommands.h"
#include "views/case/reasondialog.h"
#include "views/common/labels.h"
#include "views/common/words.h"
#include "views/workflows/actionbutton.h"
#include "views/workflows/keydialog.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>

namespace belay::views {
namespace {

using domain::Role;
using domain::Tier;
using tables::WorkflowEntry;

qsizetype countLowered(const std::vector<WorkflowEntry>& entries, Tier tier)
{
    return std::ranges::count_if(entries, [&](const WorkflowEntry& entry) { return isLowering(entry.row.tier, tier); });
}

std::map<Tier, engine::WorkflowIds> suggestionsFor(const std::vector<WorkflowEntry>& entries)
{
    std::map<Tier, engine::WorkflowIds> byTier;
    for (const WorkflowEntry& entry : entries) {
        if (entry.readiness && entry.readiness->suggestedTier != Tier::Unassigned)
            byTier[entry.readiness->suggestedTier].push_back({entry.row.instance, entry.row.id});
    }
    return byTier;
}

} // namespace

WorkflowTools::WorkflowTools(tables::Session& session, const tables::WorkflowModel& all)
    : m_session(session), m_all(all), m_tiers(new QMenu(tr("Set the tier"), this)),
      m_owner(addAction(tr("Set the owner…"), this, &WorkflowTools::askForOwner)),
      m_key(addAction(tr("Pick the business key…"), this, &WorkflowTools::askForKey))
{
    for (const Tier tier : {Tier::L1, Tier::L2, Tier::L3, Tier::L4, Tier::Unassigned}) {
        QAction* action = m_tiers->addAction(wordsFor(tier), this, [this, tier] { setTier(tier); });
        action->setObjectName("workflowTier_" + domain::nameOf(tier));
        action->setData(static_cast<int>(tier));
        action->setCheckable(true);
    }
    m_suggested =
        m_tiers->addAction(tr("The suggested tier, for each that has none"), this, &WorkflowTools::takeSuggestedTiers);
    m_suggested->setObjectName("workflowTier_suggested");
    QPushButton* tierButton = namedButton(tr("Tier…"), "setTier");
    tierButton->setAccessibleName(m_tiers->title());
    connect(tierButton, &QPushButton::clicked, this,
            [this, tierButton] { m_tiers->popup(tierButton->mapToGlobal(QPoint(0, tierButton->height() + 2))); });

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(8);
    row->addWidget(tierButton);
    row->addWidget(buttonFor(m_owner, tr("Owner…"), "setOwner"));
    row->addWidget(buttonFor(m_key, tr("Business key…"), "setKey"));
    setSelection({});
}

void WorkflowTools::setSelection(std::vector<WorkflowEntry> selection)
{
    m_selection = std::move(selection);
    const bool mayChange = m_session.role() >= Role::Operator;
    const bool isOffered = mayChange && !m_selection.empty();
    setEnabled(isOffered);
    setToolTip(mayChange ? QString() : tr("This takes the role operator."));
    m_owner->setEnabled(isOffered);
    m_key->setEnabled(isOffered);
    m_suggested->setEnabled(isOffered && !suggestionsFor(m_selection).empty());
    for (QAction* action : m_tiers->actions()) {
        if (action == m_suggested)
            continue;
        const auto tier = static_cast<Tier>(action->data().toInt());
        action->setEnabled(isOffered && (m_session.role() == Role::Admin || countLowered(m_selection, tier) == 0));
        action->setChecked(isOffered && std::ranges::all_of(m_selection, [&](const WorkflowEntry& entry) {
                               return entry.row.tier == tier;
                           }));
    }
}

void WorkflowTools::showMenuAt(const QPoint& globalPosition)
{
    if (!isEnabled())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(m_tiers);
    menu->addActions({m_owner, m_key});
    menu->popup(globalPosition);
}

engine::WorkflowIds WorkflowTools::selectedIds() const
{
    engine::WorkflowIds ids;
    for (const WorkflowEntry& entry : m_selection)
        ids.push_back({entry.row.instance, entry.row.id});
    return ids;
}

QString WorkflowTools::subject() const
{
    const QString first = isolated(m_selection.front().title());
    return m_selection.size() == 1 ? first : tr("%1 and %2 more").arg(first, countText(std::ssize(m_selection) - 1));
}

void WorkflowTools::setTier(Tier tier)
{
    const auto set = [this, ids = selectedIds(), tier](const QString& reason) {
        run([=](store::Store& store) { return engine::setTiers(store, ids, tier, reason); });
    };
    // The tick follows the database, not the click.
    setSelection(m_selection);
    const qsizetype lowered = countLowered(m_selection, tier);
    if (lowered == 0)
        return set({});
    auto* dialog = new ReasonDialog(
        {.title = tr("Lower the tier to %1").arg(wordsFor(tier)),
         .subject = subject(),
         .explanation = tr("This lowers %1, and the audit log records it. A case that is open in L1 stays there, and "
                           "its replay still needs approval.")
                            .arg(countText(lowered, tr("workflow"), tr("workflows"))),
         .confirm = tr("Lower the tier"),
         .isReasonOptional = true},
        {}, window());
    connect(dialog, &ReasonDialog::answered, this, set);
    dialog->open();
}

void WorkflowTools::takeSuggestedTiers()
{
    run([byTier = suggestionsFor(m_selection)](store::Store& store) {
        Result<> done;
        for (auto next = byTier.begin(); done && next != byTier.end(); ++next)
            done = engine::setTiers(store, next->second, next->first, "As Belay suggested.");
        return done;
    });
}

void WorkflowTools::askForOwner()
{
    QStringList owners{QString(), m_session.user()};
    for (const WorkflowEntry& entry : m_all.entries())
        owners << entry.row.owner;
    owners.removeDuplicates();
    owners.sort(Qt::CaseInsensitive);

    auto* dialog = new QInputDialog(window());
    dialog->setObjectName("ownerDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Set the owner"));
    dialog->setLabelText(tr("Who looks after the cases of %1? Leave it empty for nobody.")
                             .arg(countText(std::ssize(m_selection), tr("workflow"), tr("workflows"))));
    dialog->setComboBoxEditable(true);
    dialog->setComboBoxItems(owners);
    dialog->setTextValue(m_selection.front().row.owner);
    dialog->setOkButtonText(tr("Set the owner"));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, ids = selectedIds()](const QString& owner) {
        run([=](store::Store& store) { return engine::setOwner(store, ids, owner); });
    });
    dialog->open();
}

void WorkflowTools::askForKey()
{
    const engine::WorkflowIds ids = selectedIds();
    const auto hasKey = [](const WorkflowEntry& entry) { return entry.row.businessKey.isSet(); };
    auto* dialog = new KeyDialog(m_session, ids.front(), subject(), std::ranges::any_of(m_selection, hasKey), window());
    connect(dialog, &KeyDialog::chosen, this, [this, ids](const domain::BusinessKey& key) {
        run([=](store::Store& store) { return engine::setBusinessKey(store, ids, key); });
    });
    dialog->open();
}

void WorkflowTools::run(const std::function<Result<>(store::Store&)>& command)
{
    m_session.run(
        tables::Lane::Command, this, [command](store::Store& store, const std::stop_token&) { return command(store); },
        [this](const Result<>& done) { emit reported(done ? QString() : done.error().message); });
}

} // namespace belay::views

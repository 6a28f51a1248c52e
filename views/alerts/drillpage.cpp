#include "views/alerts/drillpage.h"

#include "models/domain/language.h"
#include "models/engine/drills/drillcommands.h"
#include "models/n8n/templates.h"
#include "views/common/emptystate.h"
#include "views/common/instancechoice.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/windowlanguage.h"
#include "views/common/words.h"
#include "views/theme/icons.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QTreeWidget>

namespace belay::views {
namespace {

using domain::Tier;

constexpr int drillsShown = 20;
constexpr int expectedColumn = 2;
constexpr int happenedColumn = 3;

/// Makes a row as high as its wrapped sentences, which a tree does not do by itself.
class SentenceDelegate : public QStyledItemDelegate {
public:
    explicit SentenceDelegate(QTreeView* tree) : QStyledItemDelegate(tree), m_tree(tree) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        constexpr int sides = 24;
        constexpr int gap = 10;
        const QRect room(0, 0, m_tree->columnWidth(index.column()) - sides, 0);
        return option.fontMetrics.boundingRect(room, Qt::TextWordWrap, index.data().toString()).size() + QSize(0, gap);
    }

private:
    QTreeView* m_tree;
};

void markOutcome(QTreeWidgetItem* item, int column, bool hasPassed, bool hasEnded)
{
    const Tone tone = hasPassed ? Tone::Good : hasEnded ? Tone::Danger : Tone::Neutral;
    item->setText(column, (tone == Tone::Neutral ? QString("…") : glyphFor(tone)) + ' ' + item->text(column));
    if (tone != Tone::Neutral)
        item->setForeground(column, colors().tone(tone).foreground);
}

} // namespace

DrillPage::DrillPage(tables::Session& session)
    : m_session(session), m_instance(new QComboBox), m_tier(new QComboBox),
      m_run(namedButton(tr("Run the drills"), "runDrills", Look::Primary)), m_reminders(paragraphLabel()),
      m_notice(new Notice("drillNotice")), m_list(new QTreeWidget), m_empty(new EmptyState),
      m_reloader(
          session, tables::Lane::Quick, this,
          [](store::Store& store, const std::stop_token&) {
              return store.read([](store::Db& db) {
                  return Standing{store::latestDrills(db, drillsShown), engine::reminders(db)};
              });
          },
          [this](Result<Standing> standing) {
              if (standing)
                  present(std::move(*standing));
          })
{
    m_instance->setAccessibleName(tr("Instance"));
    m_instance->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_tier->setAccessibleName(tr("Tier"));
    for (const Tier tier : {Tier::L1, Tier::L2, Tier::L3})
        m_tier->addItem(wordsFor(tier), static_cast<int>(tier));
    m_tier->setCurrentIndex(1);
    m_list->setObjectName("drillList");
    m_list->setAccessibleName(tr("Drills"));
    m_list->setHeaderLabels({tr("Drill"), tr("Check"), tr("Expected"), tr("What happened")});
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->setWordWrap(true);
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    for (const int sentences : {expectedColumn, happenedColumn}) {
        m_list->header()->setSectionResizeMode(sentences, QHeaderView::Stretch);
        m_list->setItemDelegateForColumn(sentences, new SentenceDelegate(m_list));
    }
    m_list->hide();
    m_empty->setContent(
        icon("shield-check"), tr("No drill has run yet"),
        tr("It tries a bad key, a 429, a write and then a failure, zero items, and a duplicate request."));

    auto* bar = new QHBoxLayout;
    for (QWidget* widget : QWidgetList{m_instance, m_tier, m_run})
        bar->addWidget(widget);
    bar->addStretch();
    bar->addWidget(newTemplateButton());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(paragraphLabel(
        tr("A drill installs harmless workflows that call only n8n itself, makes them fail in five ways, and removes "
           "them again. Its alerts really go out, marked as drills; in L1 that includes calls and pages."),
        Look::Muted));
    column->addLayout(bar);
    column->addWidget(m_reminders);
    column->addWidget(m_notice);
    column->addWidget(m_list, 1);
    column->addWidget(m_empty, 1);

    addAction(m_run->text(), m_run, &QPushButton::click);
    connect(m_run, &QPushButton::clicked, this, &DrillPage::start);
    connect(m_notice, &Notice::actionTriggered, m_notice, &Notice::clear);
    connect(m_list->header(), &QHeaderView::sectionResized, m_list, &QTreeWidget::doItemsLayout, Qt::QueuedConnection);
    connect(m_list, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QString name = item->data(0, Qt::UserRole).toString(); !name.isEmpty())
            emit caseRequested(name);
    });
    // A drill's progress is not logged, so the session does not tell of it.
    auto* poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &DrillPage::load);
    poll->start(500);
}

QWidget* DrillPage::newTemplateButton()
{
    QPushButton* button = namedButton(tr("Copy a template"), "copyTemplate");
    auto* menu = new QMenu(button->text(), button);
    for (const n8n::WorkflowTemplate& each : n8n::workflowTemplates()) {
        menu->addAction(domain::translated(each.title), this, [this, json = each.json] {
            QGuiApplication::clipboard()->setText(QString::fromUtf8(json));
            m_notice->showMessage(Tone::Neutral, tr("Copied. Paste it onto a workflow in n8n's editor."),
                                  tr("Dismiss"));
        });
    }
    button->setMenu(menu);
    return button;
}

void DrillPage::showEvent(QShowEvent*)
{
    load();
}

void DrillPage::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        listDrills();
}

void DrillPage::load()
{
    if (isVisible())
        m_reloader.load();
}

void DrillPage::present(Standing standing)
{
    followInstances(m_instance, m_session.instances());
    m_instance->setVisible(m_instance->count() > 0);
    m_run->setEnabled(m_session.role() == domain::Role::Admin && m_instance->count() > 0 &&
                      std::ranges::all_of(standing.drills, &store::Drill::hasEnded));
    QStringList sentences;
    bool isAnyDue = false;
    for (const engine::Reminder& reminder : standing.reminders) {
        const bool isDue = reminder.dueAt <= currentTime();
        isAnyDue = isAnyDue || isDue;
        const QString day = dateText(QDateTime::fromMSecsSinceEpoch(reminder.dueAt), tr("d MMM yyyy"));
        sentences << (isDue ? domain::translated(reminder.title + ". " + reminder.advice)
                            : tr("%1 on %2.").arg(domain::translated(reminder.title), day));
    }
    m_reminders->setText(sentences.isEmpty() ? tr("There is no channel yet, so the drills' alerts would fail.")
                                             : sentences.join(' '));
    setTone(m_reminders, isAnyDue || sentences.isEmpty() ? Tone::Warning : Tone::Neutral);
    if (std::exchange(m_drills, standing.drills) != standing.drills)
        listDrills();
}

void DrillPage::listDrills()
{
    m_list->clear();
    m_list->setVisible(!m_drills.empty());
    m_empty->setVisible(m_drills.empty());
    for (const store::Drill& drill : m_drills) {
        const QString heading = tr("%1 · %2 in %3, by %4 · %5")
                                    .arg(localTime(drill.requestedAt), drill.instance, badgeFor(drill.tier),
                                         drill.requestedBy, domain::translated(engine::outcomeOf(drill)));
        auto* parent = new QTreeWidgetItem(m_list, {heading});
        parent->setFirstColumnSpanned(true);
        parent->setFont(0, views::font(TextStyle::Strong));
        parent->setToolTip(0, plainToolTip(heading));
        parent->setSizeHint(0, {0, fontMetrics().height() + 12});
        markOutcome(parent, 0, drill.status == store::DrillStatus::Passed, drill.hasEnded());
        for (QString scenario; const store::DrillCheck& check : drill.checks) {
            const bool isFirst = std::exchange(scenario, check.scenario) != check.scenario;
            auto* item = new QTreeWidgetItem(
                parent, {isFirst ? domain::translated(scenario) : QString(), domain::translated(check.aspect),
                         domain::translated(check.expected), domain::translated(check.happened)});
            item->setData(0, Qt::UserRole, check.caseName);
            item->setFont(0, views::font(TextStyle::Strong));
            markOutcome(item, happenedColumn, check.hasPassed, drill.hasEnded());
        }
        parent->setExpanded(&drill == &m_drills.front());
    }
}

void DrillPage::start()
{
    m_run->setEnabled(false);
    m_session.run(
        tables::Lane::Command, this,
        [instance = m_instance->currentData().toLongLong(), tier = static_cast<Tier>(m_tier->currentData().toInt())](
            store::Store& store, const std::stop_token&) { return engine::requestDrill(store, instance, tier); },
        [this](const Result<qint64>& started) {
            m_notice->showMessage(Tone::Danger, started ? QString() : started.error().message, tr("Dismiss"));
            load();
        });
}

} // namespace belay::views

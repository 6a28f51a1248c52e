#include "views/bulk/bulkpanel.h"

#include "models/domain/language.h"
#include "models/engine/bulk/batchcommands.h"
#include "models/engine/casecommands.h"
#include "views/bulk/casedialogs.h"
#include "views/bulk/editalldialog.h"
#include "views/bulk/previewview.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/words.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QTimer>

using namespace std::chrono_literals;

namespace belay::views {
namespace {

using domain::Event;

constexpr int paces[] = {1, 6, 30, engine::defaultPace, 300, 0};

QString replayText(const engine::BulkPreview* preview)
{
    if (!preview || preview->items.empty())
        return BulkPanel::tr("Replay the safe ones");
    const engine::Standings& standings = preview->standings;
    if (standings.safe == 0)
        return BulkPanel::tr("Request approval for %1").arg(countText(standings.needApproval));
    const QString safe = BulkPanel::tr("Replay %1 safe").arg(countText(standings.safe));
    return standings.needApproval == 0 ? safe
                                       : BulkPanel::tr("%1, and request %2")
                                             .arg(safe, countText(standings.needApproval, BulkPanel::tr("approval"),
                                                                  BulkPanel::tr("approvals")));
}

} // namespace

BulkPanel::BulkPanel(tables::Session& session)
    : m_session(session), m_preview(new tables::QueuePreview(session, this)), m_title(plainLabel({}, Look::Title)),
      m_counts(new ElidedLabel(Look::Muted)), m_pace(new QComboBox), m_reason(new QLineEdit),
      m_editNotice(new Notice("bulkEditNotice")), m_notice(new Notice("bulkNotice")), m_causes(new PreviewView),
      m_clock(new QTimer(this))
{
    setObjectName("bulkPanel");
    setAccessibleName(tr("Selected cases"));
    setMinimumWidth(500);
    m_title->setObjectName("bulkTitle");
    m_counts->setObjectName("bulkCounts");
    auto* rule = new QFrame;
    setLook(rule, Look::Rule);
    auto* heading = new QVBoxLayout;
    heading->setSpacing(2);
    heading->addWidget(m_title);
    heading->addWidget(m_counts);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 12, 12, 12);
    column->setSpacing(10);
    column->addLayout(heading);
    column->addLayout(buildReplayRow());
    column->addLayout(buildOptionRow());
    column->addWidget(m_editNotice);
    column->addWidget(m_notice);
    column->addWidget(m_causes, 1);
    column->addWidget(rule);
    column->addLayout(buildActRow());

    m_clock->setInterval(200ms);
    connect(m_clock, &QTimer::timeout, this, &BulkPanel::refresh);
    connect(m_preview, &tables::QueuePreview::changed, this, &BulkPanel::refresh);
    connect(m_notice, &Notice::actionTriggered, m_preview, &tables::QueuePreview::redo);
    connect(m_editNotice, &Notice::actionTriggered, m_dropEdit, &QAction::trigger);
}

void BulkPanel::setSelection(store::Selection selection)
{
    const bool isEmpty = selection.causeKeys.empty() && selection.caseKeys.empty();
    m_preview->setSelection(std::move(selection));
    if (isEmpty) {
        m_current->setChecked(false);
        m_fromStart->setChecked(false);
        m_reason->clear();
        m_dropEdit->trigger();
    }
}

QAction* BulkPanel::addCommand(const QString& text, const QString& name, const QKeySequence& key,
                               const std::function<void()>& run)
{
    QAction* action = addAction(text, key, this, run);
    action->setObjectName(name);
    action->setAutoRepeat(false);
    return action;
}

QPushButton* BulkPanel::buttonFor(QAction* action)
{
    QPushButton* button =
        namedButton({}, action->objectName() + "Button", action == m_replay ? Look::Primary : Look::Plain);
    // A click must not take the keyboard from the queue.
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(action->shortcut().toString(QKeySequence::NativeText));
    const auto follow = [this, action, button] {
        // Qt would hand the keyboard to the next button, and a second key press would hit that.
        if (button->hasFocus() && !action->isEnabled())
            setFocus();
        button->setText(action->text());
        button->setEnabled(action->isEnabled());
    };
    follow();
    connect(action, &QAction::changed, button, follow);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QCheckBox* BulkPanel::addOption(const QString& text, const QString& name, const QKeySequence& key)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name + "Box");
    box->setFocusPolicy(Qt::TabFocus);
    QAction* action = addCommand(tr("Preview: %1").arg(text), name, key, [box] { box->click(); });
    action->setCheckable(true);
    connect(box, &QCheckBox::toggled, action, &QAction::setChecked);
    connect(box, &QCheckBox::toggled, this, [this] { choose(m_preview->choice().edit); });
    return box;
}

QBoxLayout* BulkPanel::buildReplayRow()
{
    m_replay = addCommand(replayText(nullptr), "bulkReplay", Qt::CTRL | Qt::Key_R, [this] { replay(); });
    m_editAll = addCommand(tr("Edit all…"), "bulkEdit", Qt::CTRL | Qt::Key_E, [this] { editAll(); });
    m_dropEdit = addCommand(tr("Drop the edit"), "bulkDropEdit", {}, [this] {
        delete m_editDialog;
        choose({});
    });
    m_pace->setObjectName("bulkPace");
    m_pace->setMinimumWidth(120);
    m_pace->setAccessibleName(tr("Pace"));
    auto* paceCommands = new QMenu(tr("Pace"), this);
    for (const int pace : paces) {
        const QString words = engine::paceInWords(pace);
        m_pace->addItem(domain::translated(words.front().toUpper() + words.mid(1)), pace);
        paceCommands->addAction(words, this, [this, pace] { m_pace->setCurrentIndex(m_pace->findData(pace)); });
    }
    m_pace->setCurrentIndex(m_pace->findData(engine::defaultPace));

    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(buttonFor(m_replay));
    row->addWidget(m_pace);
    row->addStretch();
    row->addWidget(buttonFor(m_editAll));
    return row;
}

QBoxLayout* BulkPanel::buildOptionRow()
{
    m_current = addOption(tr("With current workflow"), "bulkCurrent", Qt::CTRL | Qt::SHIFT | Qt::Key_R);
    m_fromStart = addOption(tr("From the start"), "bulkFromStart", {});
    m_reason->setObjectName("bulkReason");
    m_reason->setAccessibleName(tr("Reason for the replay, for the audit log (optional)"));
    m_reason->setPlaceholderText(tr("Reason (optional)"));
    m_reason->setMaxLength(engine::maxReasonLength);
    auto* row = new QHBoxLayout;
    row->setSpacing(14);
    row->addWidget(m_reason, 1);
    row->addWidget(m_current);
    row->addWidget(m_fromStart);
    return row;
}

QBoxLayout* BulkPanel::buildActRow()
{
    const auto add = [this](std::optional<Event> event, const QString& text, const QKeySequence& key) {
        m_acts << addCommand(text, "bulk_" + (event ? domain::nameOf(*event) : "assign"), key,
                             [this, event] { offer(event); });
        return m_acts.back();
    };
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(buttonFor(add({}, tr("Assign…"), Qt::Key_A)));
    row->addWidget(buttonFor(add(Event::Snooze, tr("Snooze…"), Qt::Key_Z)));
    m_wake = add(Event::Wake, tr("Wake…"), Qt::SHIFT | Qt::Key_Z);
    row->addWidget(buttonFor(m_wake));
    add(Event::TakeOver, tr("Take over…"), Qt::Key_T);
    add(Event::Release, tr("Release…"), Qt::SHIFT | Qt::Key_T);
    row->addStretch();
    row->addWidget(buttonFor(add(Event::Resolve, tr("Resolve…"), Qt::Key_S)));
    row->addWidget(buttonFor(add(Event::Discard, tr("Discard…"), Qt::Key_D)));
    return row;
}

void BulkPanel::refresh()
{
    const engine::BulkPreview* preview = m_preview->preview().get();
    const bool isWorking = !preview && m_preview->error().isEmpty();
    if (isWorking && m_preview->isBusy())
        m_clock->start();
    else
        m_clock->stop();
    if (preview) {
        m_title->setText(tr("%1 of %2")
                             .arg(countText(std::ssize(preview->selected), tr("case"), tr("cases")),
                                  countText(std::ssize(preview->causes), tr("cause"), tr("causes"))));
        m_counts->setText(domain::translated(preview->standings.words()));
    } else {
        const QString working = m_preview->choice() == domain::ReplayChoice()
                                    ? tr("Checking… %1 so far").arg(countText(m_preview->judged()))
                                    : tr("Asking n8n for plans…");
        m_title->setText(tr("Selected cases"));
        m_counts->setText(isWorking ? working : tr("There is no preview."));
    }
    const qint64 steps = std::ssize(m_preview->choice().edit);
    m_editNotice->showMessage(
        Tone::Accent,
        steps == 0 ? QString() : tr("Each is replayed with %1.").arg(countText(steps, tr("change"), tr("changes"))),
        m_dropEdit->text());
    m_notice->showMessage(Tone::Danger, m_preview->error(), tr("Try again"));
    m_causes->setPreview(preview);
    refreshCommands();
}

void BulkPanel::refreshCommands()
{
    const engine::BulkPreview* preview = m_preview->preview().get();
    const bool mayAct = m_session.role() >= domain::Role::Operator;
    const bool hasCases = mayAct && preview && !preview->selected.empty();
    m_replay->setText(replayText(preview));
    m_replay->setEnabled(hasCases && !preview->items.empty() && !m_isStarting);
    m_editAll->setEnabled(hasCases || (mayAct && m_editDialog));
    m_dropEdit->setEnabled(m_editDialog);
    for (QAction* action : m_acts)
        action->setEnabled(hasCases);
    const std::vector<domain::CaseState>& states = m_preview->selection().filter.states;
    m_wake->setEnabled(hasCases && (states.empty() || std::ranges::count(states, domain::CaseState::Snoozed) > 0));
}

void BulkPanel::choose(domain::Edit edit)
{
    using enum domain::WorkflowChoice;
    m_preview->setChoice({m_current->isChecked() ? Current : Original, m_fromStart->isChecked(), std::move(edit)});
}

void BulkPanel::replay()
{
    m_isStarting = true;
    refreshCommands();
    const bool asksN8n = !m_preview->choice().edit.empty();
    m_session.run(
        asksN8n ? tables::Lane::Network : tables::Lane::Command, this,
        [preview = m_preview->preview(), pace = m_pace->currentData().toInt(),
         reason = m_reason->text()](store::Store& store, const std::stop_token& stop) {
            return engine::startBatch(store, *preview, pace, reason, stop);
        },
        [this](const Result<qint64>& started) {
            m_isStarting = false;
            refreshCommands();
            if (started)
                emit replayStarted();
            else
                m_notice->showMessage(Tone::Danger, started.error().message, tr("Check again"));
        });
}

void BulkPanel::editAll()
{
    if (!m_editDialog) {
        m_editDialog = new EditAllDialog(m_session, this);
        connect(m_editDialog, &QDialog::accepted, this, [this] { choose(m_editDialog->edit()); });
        m_sample = m_preview->preview()->causes.front().sample;
    }
    m_editDialog->openOn(m_sample, m_preview->choice());
    refreshCommands();
}

void BulkPanel::offer(std::optional<Event> event)
{
    const engine::BulkPreview& preview = *m_preview->preview();
    QStringList causes;
    for (size_t i = 0; i < std::min<size_t>(preview.causes.size(), 10); ++i)
        causes << isolated(preview.causes[i].sample.workflowName) + " › " +
                      isolated(preview.causes[i].sample.failedNode);
    offerToAct(m_session, event, preview.selected, causes.join(" · "), window());
}

} // namespace belay::views

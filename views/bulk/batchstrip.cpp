#include "views/bulk/batchstrip.h"

#include "models/domain/language.h"
#include "models/engine/bulk/batchcommands.h"
#include "models/engine/bulk/batchfile.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"

#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QElapsedTimer>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QTimer>

using namespace std::chrono_literals;

namespace belay::views {
namespace {

using store::BatchStatus;
using store::ItemStatus;

constexpr size_t maxBatchCards = 2;
constexpr qsizetype maxNotes = 2;
constexpr qint64 shownAfterEndMs = 24 * 3'600'000;
constexpr char dismissedKey[] = "bulk/dismissed";

/// The same number can stand for a batch of another database, and one that is resumed ends again.
QString markOf(const store::Batch& batch)
{
    return QString("%1@%2").arg(batch.key).arg(batch.changedAt);
}

Tone toneOf(const engine::BatchProgress& progress)
{
    if (progress.batch.status == BatchStatus::Cancelled)
        return Tone::Neutral;
    if (!progress.notes.isEmpty() || progress.count(ItemStatus::Failed) + progress.count(ItemStatus::Unknown) > 0)
        return Tone::Warning;
    return progress.batch.status == BatchStatus::Done ? Tone::Good : Tone::Accent;
}

} // namespace

class BatchCard : public QFrame {
public:
    BatchCard()
        : m_row(new QHBoxLayout), m_title(new ElidedLabel(Look::Strong)), m_progress(new QProgressBar),
          m_outcome(paragraphLabel()), m_notes(paragraphLabel({}, Look::Muted))
    {
        setObjectName("batchCard");
        setLook(this, Look::Card);
        m_title->setObjectName("batchTitle");
        m_progress->setObjectName("batchProgress");
        m_progress->setAccessibleName(BatchStrip::tr("Cases dealt with"));
        m_outcome->setObjectName("batchOutcome");
        m_notes->setObjectName("batchNotes");
        m_row->addWidget(m_title, 1);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(12, 6, 10, 10);
        column->setSpacing(5);
        column->addLayout(m_row);
        for (QWidget* part : std::initializer_list<QWidget*>{m_progress, m_outcome, m_notes})
            column->addWidget(part);
    }

    const store::Batch& batch() const { return m_batch; }

    /// It has a button and a place in the palette while `isOffered`.
    void addCommand(const QString& text, const QString& name, bool (*isOffered)(const engine::BatchProgress&),
                    const std::function<void()>& run)
    {
        auto* action = new QAction(this);
        QPushButton* button = namedButton(text, name, Look::Link);
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        connect(action, &QAction::triggered, this, [this, run] {
            // By the second half of a double click, another button can stand where the first one was.
            const bool isSameGesture =
                m_sinceUse.isValid() && !m_sinceUse.hasExpired(QApplication::doubleClickInterval());
            m_sinceUse.start();
            if (!isSameGesture)
                run();
        });
        m_row->addWidget(button);
        m_commands.push_back({action, button, isOffered});
    }

    void showProgress(const engine::BatchProgress& progress)
    {
        m_batch = progress.batch;
        const QString name = domain::translated(engine::BatchFile::nameOf(m_batch.key));
        const bool isRunning = m_batch.status == BatchStatus::Running;
        const Tone tone = toneOf(progress);
        setTone(this, tone);
        setAccessibleName(name);
        m_title->setText(
            glyphFor(tone) + ' ' + name + " · " +
            (domain::translated(isRunning ? engine::paceInWords(m_batch.pace) : domain::nameOf(m_batch.status))));
        setToolTip(
            plainToolTip(BatchStrip::tr("Started by %1, %2.\n%3")
                             .arg(m_batch.requestedBy, timeWithZone(m_batch.requestedAt),
                                  (m_batch.reason + '\n' + domain::translated(progress.notes.join('\n'))).trimmed())));
        m_progress->setRange(0, progress.total());
        m_progress->setValue(progress.settled());
        m_progress->setVisible(m_batch.status != BatchStatus::Done);
        m_outcome->setText(domain::translated(progress.words()));

        QStringList notes;
        for (const QString& note : progress.notes.mid(0, maxNotes))
            notes << shortened(domain::translated(note), 200);
        if (progress.notes.size() > maxNotes)
            notes << BatchStrip::tr("Hover for %1 more.").arg(progress.notes.size() - maxNotes);
        m_notes->setText(leftToRight(notes.join('\n')));
        m_notes->setVisible(!notes.isEmpty());
        for (const Command& command : m_commands) {
            const bool isOffered = command.isOffered(progress);
            // Qt would hand the keyboard to the next button, and a second key press would hit that.
            if (!isOffered && command.button->hasFocus())
                setFocus();
            command.action->setText(command.button->text() + ' ' + name.toLower());
            command.action->setEnabled(isOffered);
            command.button->setAccessibleName(command.action->text());
            command.button->setVisible(isOffered);
        }
    }

private:
    struct Command {
        QAction* action;
        QPushButton* button;
        bool (*isOffered)(const engine::BatchProgress&);
    };

    store::Batch m_batch;
    std::vector<Command> m_commands;
    QElapsedTimer m_sinceUse;
    QHBoxLayout* m_row;
    QLabel* m_title;
    QProgressBar* m_progress;
    QLabel* m_outcome;
    QLabel* m_notes;
};

BatchStrip::BatchStrip(tables::Session& session)
    : m_session(session), m_more(paragraphLabel({}, Look::Muted)), m_pause(new QTimer(this))
{
    setObjectName("batchStrip");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 2);
    column->addWidget(m_more);
    hide();
    m_pause->setSingleShot(true);
    connect(m_pause, &QTimer::timeout, this, [this] {
        if (m_isStale)
            load();
    });
    connect(&session, &tables::Session::changed, this, &BatchStrip::load);
    load();
}

void BatchStrip::load()
{
    m_isStale = m_isBusy || m_pause->isActive();
    if (m_isStale)
        return;
    m_isBusy = true;
    const auto list = [dismissed = QSettings().value(dismissedKey).toStringList()](store::Db& db) {
        Listing listing;
        for (const qint64 key : store::batchKeys(db, db.now() - shownAfterEndMs)) {
            const store::Batch batch = store::batch(db, key);
            if (dismissed.contains(markOf(batch)))
                continue;
            if (listing.shown.size() < maxBatchCards)
                listing.shown.push_back(engine::progressOf(db, key));
            else if (batch.status == BatchStatus::Running || batch.status == BatchStatus::Stopped)
                ++listing.more;
        }
        return listing;
    };
    m_session.run(
        tables::Lane::Heavy, this, [list](store::Store& store, const std::stop_token&) { return store.read(list); },
        [this](const Result<Listing>& listing) {
            m_isBusy = false;
            m_pause->start(250ms);
            if (listing)
                showListing(*listing);
        });
}

void BatchStrip::showListing(const Listing& listing)
{
    while (m_cards.size() < listing.shown.size())
        m_cards.push_back(addCard());
    for (size_t i = 0; i < m_cards.size(); ++i) {
        m_cards[i]->setVisible(i < listing.shown.size());
        if (i < listing.shown.size()) {
            m_cards[i]->showProgress(listing.shown[i]);
            // Not each step of a batch is logged, so the session does not tell of it.
            m_isStale |= !listing.shown[i].isIdle;
        }
    }
    m_more->setText(tr("%1 more are running or stopped. They show here as these end.").arg(listing.more));
    m_more->setVisible(listing.more > 0);
    setVisible(!listing.shown.empty());
}

BatchCard* BatchStrip::addCard()
{
    auto* card = new BatchCard;
    const auto command = [this, card](Result<> (*work)(store::Store&, qint64)) {
        return [this, card, work] {
            m_session.run(
                tables::Lane::Command, this,
                [work, key = card->batch().key](store::Store& store, const std::stop_token&) {
                    return work(store, key);
                },
                [this](const Result<>& done) {
                    if (!done)
                        emit refused(done.error());
                });
        };
    };
    static constexpr auto hasEnded = [](const engine::BatchProgress& progress) {
        return progress.batch.status == BatchStatus::Done || progress.batch.status == BatchStatus::Cancelled;
    };
    card->addCommand(
        tr("Resume"), "resumeBatch", [](const engine::BatchProgress& progress) { return progress.canResume; },
        command([](store::Store& store, qint64 key) { return engine::resumeBatch(store, key, {}, {}); }));
    card->addCommand(
        tr("Cancel"), "cancelBatch", [](const engine::BatchProgress& progress) { return !hasEnded(progress); },
        command([](store::Store& store, qint64 key) { return engine::cancelBatch(store, key, {}); }));
    card->addCommand(tr("Dismiss"), "dismissBatch", hasEnded, [this, card] {
        const QStringList earlier = QSettings().value(dismissedKey).toStringList().mid(0, 200);
        QSettings().setValue(dismissedKey, QStringList{markOf(card->batch())} + earlier);
        load();
    });
    static_cast<QBoxLayout*>(layout())->insertWidget(static_cast<int>(m_cards.size()), card);
    return card;
}

} // namespace belay::views

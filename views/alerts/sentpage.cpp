#include "views/alerts/sentpage.h"

#include "models/domain/language.h"
#include "models/domain/policy/policy.h"
#include "models/engine/alerts/alertcommands.h"
#include "models/notify/message.h"
#include "models/store/alertsettings.h"
#include "models/store/alertstate.h"
#include "views/common/emptystate.h"
#include "views/common/labels.h"
#include "views/common/timetext.h"
#include "views/theme/icons.h"

#include <QAction>
#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace belay::views {
namespace {

using store::SendStatus;

constexpr int maxRows = 200;
constexpr int aboutColumn = 2;
constexpr int deliveryColumn = 3;

notify::Message messageIn(const store::AlertRow& alert)
{
    return notify::messageFromJson(alert.message).value_or(notify::Message());
}

QString wordsOfSend(const store::Send& send)
{
    const QString time = localTime(send.status == SendStatus::Waiting ? send.dueAt : send.changedAt);
    const QStringList states{SentPage::tr("waits, for %1 or its turn").arg(time), SentPage::tr("sent at %1").arg(time),
                             SentPage::tr("no longer needed"), SentPage::tr("given up at %1").arg(time)};
    QString words = send.channel + ": " + states.value(static_cast<int>(send.status)) + '.';
    if (!send.error.isEmpty())
        words += ' ' + SentPage::tr("Tries: %1. The last that failed: %2")
                           .arg(QString::number(send.tries), domain::translated(send.error));
    return (words + ' ' + send.receipt).trimmed();
}

} // namespace

SentPage::SentPage(tables::Session& session)
    : AlertPage(session), m_onlyWaiting(namedButton({}, "onlyWaiting", Look::Chip)),
      m_window(alertField("groupWindow", tr("The time in which a cause gets one message"), "10 min")),
      m_table(alertTable("sentList", tr("Alerts, newest first"),
                         {{tr("Time"), 120}, {tr("Kind"), 90}, {tr("About"), 240}, {tr("Delivery"), 100}})),
      m_body(new QWidget), m_text(new QPlainTextEdit), m_open(namedButton(tr("Open the case"), "openAlertCase")),
      m_empty(new EmptyState)
{
    for (const int wide : {aboutColumn, deliveryColumn})
        m_table->header()->setSectionResizeMode(wide, QHeaderView::Stretch);
    m_onlyWaiting->setCheckable(true);
    m_window->setFixedWidth(90);
    m_text->setObjectName("alertText");
    m_text->setAccessibleName(tr("The alert's text and delivery"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_empty->setObjectName("noAlerts");

    auto* side = new QVBoxLayout;
    side->addWidget(m_text);
    side->addLayout(alertRow({m_open, nullptr}));
    auto* body = new QHBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(12);
    body->addWidget(m_table, 2);
    body->addLayout(side, 1);
    column()->addLayout(
        alertRow({m_onlyWaiting, nullptr, plainLabel(tr("One message for a cause in"), Look::Muted), m_window}));
    column()->addWidget(m_body, 1);
    column()->addWidget(m_empty, 1);
    m_body->hide();

    addAction(tr("Show only the alerts that wait, or all"), m_onlyWaiting, &QPushButton::toggle);
    addAction(tr("Set the time in which a cause gets one message"), m_window, qOverload<>(&QWidget::setFocus));
    m_open->addAction(tr("Open the alert's case"), m_open, &QPushButton::click);
    connect(m_onlyWaiting, &QPushButton::toggled, this, &SentPage::showRows);
    connect(m_table, &QTreeWidget::currentItemChanged, this, &SentPage::showPicked);
    connect(m_table, &QTreeWidget::itemActivated, m_open, &QPushButton::click);
    connect(m_open, &QPushButton::clicked, this, [this] { emit caseRequested(picked()->caseName); });
    connect(m_empty, &EmptyState::actionTriggered, this, &SentPage::channelsRequested);
    connect(m_window, &QLineEdit::editingFinished, this, [this] {
        const qint64 ms = domain::durationFrom(m_window->text()).value_or(0);
        if (m_window->isModified() && ms != m_listing.windowMs)
            command([ms](store::Store& store) { return engine::setGroupWindow(store, ms); });
        m_window->setText(domain::durationText(m_listing.windowMs));
    });
    follow(
        [](store::Db& db) {
            return Listing{store::alerts(db, {}, maxRows), store::alerts(db, {.isOnlyWaiting = true}, maxRows),
                           store::hasChannels(db), store::groupWindowMs(db)};
        },
        [this](const Listing& listing) {
            if (std::exchange(m_listing, listing).windowMs != listing.windowMs)
                m_window->setText(domain::durationText(listing.windowMs));
            showRows();
        });
}

const std::vector<store::AlertRow>& SentPage::rows() const
{
    return m_onlyWaiting->isChecked() ? m_listing.waiting : m_listing.newest;
}

const store::AlertRow* SentPage::picked() const
{
    const auto found = std::ranges::find(rows(), currentAlertKey(*m_table), &store::AlertRow::key);
    return found == rows().end() ? nullptr : &*found;
}

void SentPage::showRows()
{
    std::vector<AlertTableRow> cells;
    cells.reserve(rows().size());
    for (const store::AlertRow& alert : rows()) {
        const QString kind = domain::translated(alert.kind.left(1).toUpper() + alert.kind.mid(1));
        cells.push_back({alert.key,
                         {localTime(alert.at), kind, notify::headline(messageIn(alert)),
                          domain::translated(alert.deliveryText())}});
    }
    fillAlertTable(*m_table, cells);
    for (int row = 0; const store::AlertRow& alert : rows()) {
        const SendStatus status = alert.status();
        const QIcon sign = status == SendStatus::Sent      ? icon("check-circle", Tone::Good)
                           : status == SendStatus::Waiting ? icon("arrow-repeat", Tone::Warning)
                                                           : icon("exclamation-triangle", Tone::Danger);
        m_table->topLevelItem(row++)->setIcon(deliveryColumn, sign);
    }
    if (!m_table->currentItem())
        m_table->setCurrentItem(m_table->topLevelItem(0));
    showPicked();

    const qsizetype waiting = std::ssize(m_listing.waiting);
    m_onlyWaiting->setText(tr("Waiting: %1").arg(QString::number(waiting) + (waiting == maxRows ? "+" : "")));
    m_body->setVisible(!rows().empty());
    m_empty->setVisible(rows().empty());
    if (m_listing.hasChannels) {
        m_empty->setContent(icon("bell"), m_onlyWaiting->isChecked() ? tr("No alert waits") : tr("No alerts yet"),
                            tr("One goes out when a case needs a person, or an instance cannot be reached."));
    } else {
        m_empty->setContent(icon("bell"), tr("Nobody hears of failures yet"),
                            tr("Add a channel, and Belay alerts on what fails from then on."),
                            tr("Go to the channels"));
    }
}

void SentPage::showPicked()
{
    const store::AlertRow* alert = picked();
    m_open->setEnabled(alert && !alert->caseName.isEmpty());
    QStringList lines;
    if (alert) {
        const notify::Message message = messageIn(*alert);
        lines << notify::headline(message) << notify::details(message, 8000) << QString();
        if (!alert->people.isEmpty())
            lines << tr("For %1").arg(alert->people.join(", "));
        for (const store::Send& send : alert->sends)
            lines << wordsOfSend(send);
    }
    if (const QString text = leftToRight(lines.join('\n')); text != m_text->toPlainText())
        m_text->setPlainText(text);
}

} // namespace belay::views

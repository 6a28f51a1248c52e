#include "views/alerts/oncallpage.h"

#include "models/domain/language.h"
#include "models/engine/alerts/alertcommands.h"
#include "views/common/labels.h"
#include "views/common/windowlanguage.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QDateTime>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeWidget>

namespace belay::views {
namespace {

QTreeWidget* weekTable()
{
    return alertTable("rotaWeeks", OnCallPage::tr("Who is on call when"),
                      {{OnCallPage::tr("From"), 220}, {OnCallPage::tr("On call"), 100}});
}

QTreeWidget* handleTable()
{
    return alertTable(
        "handleList", OnCallPage::tr("Handles"),
        {{OnCallPage::tr("Person"), 220}, {OnCallPage::tr("Channel"), 180}, {OnCallPage::tr("Handle"), 100}});
}

} // namespace

OnCallPage::OnCallPage(tables::Session& session)
    : AlertPage(session),
      m_rota(alertField("rota", tr("The rota"), tr("Names with commas between them; the first is on call this week"))),
      m_weeks(weekTable()), m_handles(handleTable()),
      m_person(alertField("handlePerson", tr("Person"), tr("As in the rota, or as an owner"))),
      m_channel(new QComboBox), m_handle(alertField("handle", tr("Handle"), QString())),
      m_save(namedButton(tr("Set the handle"), "saveHandle")), m_remove(namedButton(tr("Remove"), "removeHandle"))
{
    setMaximumWidth(920);
    m_channel->setObjectName("handleChannel");
    m_channel->setAccessibleName(tr("Channel"));
    m_channel->setPlaceholderText(tr("No channel"));
    m_channel->setMinimumWidth(150);
    m_person->setMaximumWidth(220);
    QPushButton* saveRota = namedButton(tr("Set the rota"), "saveRota");
    column()->addWidget(plainLabel(tr("Rota"), Look::Strong));
    column()->addWidget(paragraphLabel(tr("People take a week each. A case that nobody takes within its tier's time "
                                          "goes to its owner, to who is on call, and then to the next in turn."),
                                       Look::Muted));
    column()->addLayout(alertRow({m_rota, saveRota}));
    column()->addWidget(m_weeks, 1);
    column()->addSpacing(8);
    column()->addWidget(plainLabel(tr("Handles"), Look::Strong));
    column()->addWidget(
        paragraphLabel(tr("A channel mentions, mails or calls a person by their handle on it."), Look::Muted));
    column()->addLayout(alertRow({m_person, m_channel, m_handle, m_save, m_remove}));
    column()->addWidget(m_handles, 1);

    addAction(tr("Change the rota"), m_rota, qOverload<>(&QWidget::setFocus));
    addAction(tr("Give a person a handle"), m_person, qOverload<>(&QWidget::setFocus));
    connect(m_rota, &QLineEdit::returnPressed, saveRota, &QPushButton::click);
    connect(saveRota, &QPushButton::clicked, this, [this] {
        static const QRegularExpression commas(R"(\s*[,，、،]\s*)");
        command([people = m_rota->text().trimmed().split(commas, Qt::SkipEmptyParts)](store::Store& store) {
            return engine::setRota(store, people);
        });
    });
    connect(m_handle, &QLineEdit::returnPressed, m_save, &QPushButton::click);
    connect(m_save, &QPushButton::clicked, this, [this] { saveHandle(m_handle->text()); });
    connect(m_remove, &QPushButton::clicked, this, [this] { saveHandle({}); });
    for (QLineEdit* field : {m_person, m_handle})
        connect(field, &QLineEdit::textChanged, this, &OnCallPage::showHandleForm);
    connect(m_channel, &QComboBox::currentIndexChanged, this, &OnCallPage::showHandleForm);
    connect(m_handles, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (!item)
            return;
        const store::Handle& handle = m_listing.handles.at(m_handles->indexOfTopLevelItem(item));
        m_person->setText(handle.person);
        m_channel->setCurrentText(handle.channel);
        m_handle->setText(handle.handle);
    });
    showHandleForm();
    follow(
        [](store::Db& db) {
            Listing listing{domain::rotaWeekStart(db.now(), 0), store::rota(db).orderAt(db.now()), store::handles(db),
                            store::channels(db)};
            std::erase_if(listing.channels, [](const store::Channel& each) { return *each.traits().handle == '\0'; });
            for (store::Channel& channel : listing.channels)
                channel.health = {};
            return listing;
        },
        [this](const Listing& listing) { present(listing); });
}

void OnCallPage::present(const Listing& listing)
{
    if (std::exchange(m_listing, listing).order != listing.order)
        m_rota->setText(listing.order.join(", "));
    std::vector<AlertTableRow> weeks;
    weeks.reserve(listing.order.size());
    for (int week = 0; week < listing.order.size(); ++week) {
        const QDateTime from = QDateTime::fromMSecsSinceEpoch(domain::rotaWeekStart(listing.weekStart, week));
        weeks.push_back({0, {week == 0 ? tr("Now") : dateText(from, tr("ddd d MMM HH:mm")), listing.order[week]}});
    }
    fillAlertTable(*m_weeks, weeks);
    std::vector<AlertTableRow> handles;
    handles.reserve(listing.handles.size());
    for (const store::Handle& handle : listing.handles)
        handles.push_back({0, {handle.person, handle.channel, handle.handle}});
    fillAlertTable(*m_handles, handles);

    const QString chosen = m_channel->currentText();
    m_channel->clear();
    for (const store::Channel& channel : listing.channels)
        m_channel->addItem(channel.name, QString(channel.traits().handle));
    m_channel->setCurrentIndex(std::max(m_channel->findText(chosen), 0));
    showHandleForm();
}

void OnCallPage::showHandleForm()
{
    const QString person = m_person->text().trimmed();
    const QString channel = m_channel->currentText();
    m_handle->setPlaceholderText(domain::translated(m_channel->currentData().toString()));
    m_save->setEnabled(!person.isEmpty() && !channel.isEmpty() && !m_handle->text().trimmed().isEmpty());
    m_remove->setEnabled(std::ranges::any_of(m_listing.handles, [&](const store::Handle& handle) {
        return handle.person == person && handle.channel == channel;
    }));
}

void OnCallPage::saveHandle(const QString& handle)
{
    command([person = m_person->text(), channel = m_channel->currentText(), handle](store::Store& store) {
        return engine::setHandle(store, person, channel, handle);
    });
}

} // namespace belay::views

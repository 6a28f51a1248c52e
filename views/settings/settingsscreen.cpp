#include "views/settings/settingsscreen.h"

#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/settings/checkupdialog.h"
#include "views/settings/datapanel.h"
#include "views/settings/instancelist.h"
#include "views/settings/languagechoice.h"
#include "views/settings/logtableform.h"
#include "views/settings/peoplelist.h"
#include "views/settings/ruleseditor.h"
#include "views/shell/watchersign.h"

#include <QButtonGroup>
#include <QCoreApplication>
#include <QEvent>
#include <QGridLayout>
#include <QPushButton>
#include <QRadioButton>

namespace belay::views {
namespace {

/// Follows a choice that is made elsewhere, as in the command palette.
class AppearanceChoice : public QWidget {
public:
    AppearanceChoice() : m_buttons(new QButtonGroup(this))
    {
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->setSpacing(20);
        // In the order of `Appearance`.
        for (const QString& text :
             {SettingsScreen::tr("As the system"), SettingsScreen::tr("Light"), SettingsScreen::tr("Dark")}) {
            auto* button = new QRadioButton(text);
            m_buttons->addButton(button, row->count());
            row->addWidget(button);
        }
        row->addStretch();
        connect(m_buttons, &QButtonGroup::idClicked, [](int id) { setAppearance(static_cast<Appearance>(id)); });
    }

protected:
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::Show || event->type() == QEvent::PaletteChange)
            m_buttons->button(static_cast<int>(appearance()))->setChecked(true);
        return QWidget::event(event);
    }

private:
    QButtonGroup* m_buttons;
};

QWidget* databaseCard(tables::Session& session, SettingsScreen* screen)
{
    auto* card = new QFrame;
    setLook(card, Look::Card);
    QLabel* location = paragraphLabel(store::displayName(session.location()));
    location->setObjectName("databaseLocation");
    QPushButton* change = namedButton(SettingsScreen::tr("Change…"), "changeDatabase");
    change->setAccessibleName(SettingsScreen::tr("Choose the database"));
    QObject::connect(change, &QPushButton::clicked, screen, &SettingsScreen::databaseRequested);
    auto* top = new QHBoxLayout;
    top->addWidget(location, 1);
    top->addWidget(change);
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins(14, 10, 12, 10);
    column->setSpacing(4);
    column->addLayout(top);
    column->addWidget(new WatcherSign(session, WatcherSign::Length::Full));
    return card;
}

QWidget* facts(tables::Session& session)
{
    auto* card = new QFrame;
    setLook(card, Look::Card);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(14, 10, 14, 10);
    grid->setHorizontalSpacing(20);
    grid->setColumnStretch(1, 1);
    const auto add = [&](const QString& title, const QString& text) {
        const int row = grid->count() / 2;
        QLabel* value = paragraphLabel(text);
        grid->addWidget(plainLabel(title, Look::Muted), row, 0, Qt::AlignTop);
        grid->addWidget(value, row, 1);
        return value;
    };
    QLabel* user = add(SettingsScreen::tr("You act as"), session.user());
    QObject::connect(&session, &tables::Session::instancesChanged, user,
                     [&session, user] { user->setText(session.user()); });
    add(SettingsScreen::tr("Version"),
        SettingsScreen::tr("Belay %1, on Qt %2").arg(QCoreApplication::applicationVersion(), qVersion()));
    add(SettingsScreen::tr("Translation"),
        SettingsScreen::tr("The Chinese translation was made by a language model, and no person has reviewed it."));
    add(SettingsScreen::tr("Licences"),
        SettingsScreen::tr(
            "Belay's source is under the MIT licence. This program links Qt Charts (GPL 3), and so is as a whole under "
            "the GPL 3. It also uses Qt (LGPL 3), libcurl (curl licence), QtKeychain, RE2 and Zstandard (BSD), "
            "nlohmann/json and Bootstrap Icons (MIT), and tl::expected (CC0). The prices that come with it are "
            "taken from Pydantic's genai-prices (MIT)."));
    return card;
}

} // namespace

SettingsScreen::SettingsScreen(tables::Session& session, QWidget* parent) : QScrollArea(parent)
{
    setObjectName("settingsScreen");
    auto* page = new QWidget;
    page->setMaximumWidth(920);
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(20, 16, 20, 20);
    column->setSpacing(6);
    column->addWidget(plainLabel(tr("Settings"), Look::Title));
    const auto section = [&](const QString& title, const QString& explanation, QWidget* content) {
        column->addSpacing(14);
        column->addWidget(plainLabel(title, Look::Strong));
        if (!explanation.isEmpty())
            column->addWidget(paragraphLabel(explanation, Look::Muted));
        content->setAccessibleName(title);
        column->addWidget(content);
    };
    section(tr("Instances"), {}, new InstanceList(session));
    section(tr("Database"), {}, databaseCard(session, this));
    section(tr("People"), {}, new PeopleList(session));
    section(tr("Log table"),
            tr("If an error workflow writes failures to a table, Belay can follow it, read-only. Its rows join the "
               "cases, and those that n8n no longer has become cases of their own."),
            new LogTableForm(session));
    section(tr("Backups and retention"), {}, new DataPanel(session));
    section(tr("Appearance"), {}, new AppearanceChoice);
    section(tr("Language"), {}, new LanguageChoice);
    section(tr("Your rules"),
            tr("They add to Belay's own: “errors” give a failure its class, “effects” say whether a node writes, and "
               "“redaction” masks more. Everyone who uses this database shares them, and an admin can change them."),
            new RulesEditor(session));
    section(tr("Check-up"), tr("Checks the database, the keys, n8n and the channels. It changes nothing."),
            CheckupDialog::newOpener(session));
    section(tr("About"), {}, facts(session));
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
}

} // namespace belay::views

#include "views/shell/mainwindow.h"

#include "models/store/approvals.h"
#include "views/alerts/alertsscreen.h"
#include "views/approvals/approvalsscreen.h"
#include "views/audit/auditscreen.h"
#include "views/common/emptystate.h"
#include "views/connect/connectform.h"
#include "views/costs/costsscreen.h"
#include "views/overview/overviewscreen.h"
#include "views/policy/pauseswitch.h"
#include "views/policy/policyscreen.h"
#include "views/queue/queuescreen.h"
#include "views/settings/checkupdialog.h"
#include "views/settings/databasedialog.h"
#include "views/settings/settingsscreen.h"
#include "views/shell/commandpalette.h"
#include "views/shell/rail.h"
#include "views/shell/statusbar.h"
#include "views/shell/warningbar.h"
#include "views/theme/icons.h"
#include "views/theme/theme.h"
#include "views/workflows/workflowsscreen.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedLayout>

namespace belay::views {
namespace {

constexpr char geometryKey[] = "window/geometry";
constexpr int queueScreen = 0;
constexpr int approvalsScreen = 1;

} // namespace

MainWindow::MainWindow(tables::Session& session)
    : m_session(session), m_queue(new QueueScreen(session, this)), m_rail(new Rail), m_pages(new QStackedLayout),
      m_screenActions(new QActionGroup(this)), m_pause(new PauseSwitch(session, this))
{
    setObjectName("mainWindow");
    setWindowTitle("Belay");
    auto* body = new QHBoxLayout;
    body->setSpacing(0);
    body->addWidget(m_rail);
    body->addLayout(m_pages, 1);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->setSpacing(0);
    whole->addLayout(body, 1);
    addScreens();
    whole->addWidget(new WarningBar(session));
    whole->addWidget(new StatusBar(session, addCommands(), m_pause->newSign()));

    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1440, 860).boundedTo(screen()->availableSize()));
    connect(m_queue, &QueueScreen::openCountChanged, this, [this](int cases) { m_rail->setCount(queueScreen, cases); });
    connect(&session, &tables::Session::databaseError, this, &MainWindow::showPage);
    connect(&session, &tables::Session::instancesChanged, this, &MainWindow::offerToConnect);
    connect(&session, &tables::Session::changed, this, &MainWindow::countApprovals);
    m_screens[queueScreen].action->trigger();
    offerToConnect();
    countApprovals();
}

void MainWindow::openCase(const QString& name)
{
    closeConnectForm();
    m_queue->openCaseNamed(name);
    m_screens[queueScreen].action->trigger();
}

void MainWindow::closeEvent(QCloseEvent*)
{
    QSettings().setValue(geometryKey, saveGeometry());
}

void MainWindow::addScreens()
{
    addScreen("queue", tr("Queue"), [this] { return m_queue; });
    const auto linked = [this]<typename Page>(Page* page) {
        connect(page, &Page::caseRequested, this, &MainWindow::openCase);
        return page;
    };
    addScreen("approvals", tr("Approvals"), [this, linked] { return linked(new ApprovalsScreen(m_session)); });
    addScreen("overview", tr("Overview"), [this, linked] { return linked(new OverviewScreen(m_session)); });
    addScreen("costs", tr("Costs"), [this, linked] { return linked(new CostsScreen(m_session)); });
    addScreen("policy", tr("Policy"), [this] { return new PolicyScreen(m_session, *m_pause); });
    addScreen("workflows", tr("Workflows"), [this, linked] { return linked(new WorkflowsScreen(m_session)); });
    addScreen("alerts", tr("Alerts"), [this, linked] { return linked(new AlertsScreen(m_session)); });
    addScreen("audit", tr("Audit"), [this, linked] { return linked(new AuditScreen(m_session)); });
    addScreen("settings", tr("Settings"), [this] {
        auto* settings = new SettingsScreen(m_session);
        connect(settings, &SettingsScreen::databaseRequested, this, &MainWindow::chooseDatabase);
        return settings;
    });
}

void MainWindow::addScreen(const QString& name, const QString& title, std::function<QWidget*()> create)
{
    const QKeySequence key(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + m_screens.size()));
    QAction* action = addAction(tr("Go to %1").arg(title), key, this, [this] {
        showPage();
        m_pages->currentWidget()->setFocus();
    });
    action->setObjectName(name);
    action->setCheckable(true);
    m_screenActions->addAction(action);
    m_rail->addScreen(title, action);
    m_screens.push_back({action, std::move(create)});
}

QAction* MainWindow::addCommands()
{
    auto* appearances = new QMenu(tr("Appearance"), this);
    appearances->addAction(tr("As the system"), [] { setAppearance(Appearance::System); });
    appearances->addAction(tr("Light"), [] { setAppearance(Appearance::Light); });
    appearances->addAction(tr("Dark"), [] { setAppearance(Appearance::Dark); });
    addAction(tr("Check this installation (doctor)"), this, [this] { (new CheckupDialog(m_session, this))->open(); });
    addAction(tr("Choose the database, or join a team…"), this, &MainWindow::chooseDatabase)
        ->setObjectName("chooseDatabase");
    addAction(tr("Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    // Without a text, so that it does not list itself.
    QAction* palette = addAction({}, this, [this] { (new CommandPalette(this))->show(); });
    palette->setShortcuts({Qt::CTRL | Qt::Key_K, Qt::Key_F1, Qt::Key_Question});
    return palette;
}

void MainWindow::chooseDatabase()
{
    auto* dialog = new DatabaseDialog(m_session.location(), this);
    connect(dialog, &DatabaseDialog::chosen, this, &MainWindow::databaseChosen);
    dialog->open();
}

void MainWindow::countApprovals()
{
    m_counting.cancel();
    m_counting = m_session.run(
        tables::Lane::Quick, this,
        [](store::Store& store, const std::stop_token&) { return store.read(store::approvalCount); },
        [this](const Result<int>& count) { m_rail->setCount(approvalsScreen, count.value_or(0)); });
}

void MainWindow::showPage()
{
    QWidget* page = pageToShow();
    if (m_pages->currentWidget() == page)
        return;
    if (m_pages->indexOf(page) < 0)
        m_pages->addWidget(page);
    m_pages->setCurrentWidget(page);
    page->setFocus();
}

QWidget* MainWindow::pageToShow()
{
    if (!m_session.isOpen() && !m_session.error().isEmpty()) {
        if (!m_problem) {
            m_problem = new EmptyState;
            m_problem->setObjectName("databaseProblem");
            connect(m_problem, &EmptyState::actionTriggered, this, &MainWindow::chooseDatabase);
        }
        m_problem->setContent(icon("exclamation-triangle", Tone::Danger), tr("Belay has no database to work with"),
                              tr("%1\n\nBelay keeps trying.").arg(m_session.error()), tr("Choose the database…"));
        return m_problem;
    }
    Screen& screen = *std::ranges::find(m_screens, m_screenActions->checkedAction(), &Screen::action);
    if (!screen.widget)
        screen.widget = screen.create();
    return screen.widget == m_queue && m_connectForm ? m_connectForm : screen.widget;
}

void MainWindow::offerToConnect()
{
    if (!m_session.isOpen())
        return;
    const bool isFirstLook = !std::exchange(m_hasOfferedToConnect, true);
    if (isFirstLook && m_session.instances().empty()) {
        m_connectForm = new ConnectForm(m_session, this);
        // The cases of a removed instance, or of one that is added elsewhere meanwhile, stay within reach.
        connect(m_queue, &QueueScreen::openCountChanged, m_connectForm, [form = m_connectForm](int cases) {
            if (cases > 0)
                form->allowDismissal();
        });
        m_connectForm->offerTeam();
        connect(m_connectForm, &ConnectForm::teamRequested, this, &MainWindow::chooseDatabase);
        connect(m_connectForm, &ConnectForm::connected, this, &MainWindow::closeConnectForm);
        connect(m_connectForm, &ConnectForm::dismissed, this, &MainWindow::closeConnectForm);
        showPage();
    } else if (m_connectForm && !m_session.instances().empty()) {
        // Where the form itself added the instance, it may have warnings to show.
        if (m_connectForm->isVisible())
            m_connectForm->allowDismissal();
        else
            closeConnectForm();
    }
}

void MainWindow::closeConnectForm()
{
    if (ConnectForm* form = std::exchange(m_connectForm, nullptr)) {
        showPage();
        form->deleteLater();
    }
}

} // namespace belay::views

#include "models/engine/access.h"
#include "models/engine/casecommands.h"
#include "models/engine/engine.h"
#include "models/store/location.h"
#include "tests/engine/desk.h"
#include "tests/support/ownpostgresql.h"
#include "tests/views/driving.h"
#include "views/shell/windowkeeper.h"

#include <QAction>
#include <QElapsedTimer>

using namespace belay;
using namespace belay::testing;

class TestTeamWindow : public QObject {
    Q_OBJECT

private slots:
    void consolesSeeEachOthersClaimsAndTheWatcher()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        Desk desk(database);
        const domain::RunId id{"prod", desk.n8n.add()};
        QCOMPARE(desk.sync(), "");
        tables::Session acting(database.locationAs("ops"));
        tables::Session looking(database.locationAs("lead"));
        views::MainWindow window(looking);
        window.show();
        QVERIFY(waitForText(window, "watcherSign", "no watcher"));

        QString owner;
        connect(&looking, &tables::Session::changed, &window, [&] {
            looking.run(
                tables::Lane::Quick, &window,
                [id](store::Store& store, const std::stop_token&) {
                    return store.read([&](store::Db& db) { return store::caseOf(db, id).owner; });
                },
                [&](const Result<QString>& found) { owner = found.value(); });
        });
        qint64 slowestMs = 0;
        for (int round = 0; round < 6; ++round) {
            const bool claims = round % 2 == 0;
            QElapsedTimer took;
            took.start();
            acting.run(
                tables::Lane::Command, &window,
                [=](store::Store& store, const std::stop_token&) {
                    return engine::act(store, id, claims ? domain::Event::TakeOver : domain::Event::Release, {});
                },
                [](const Result<>& done) { QVERIFY(done); });
            QVERIFY(waitUntil([&] { return owner == (claims ? database.roleOf("ops") : QString()); }, "the claim"));
            slowestMs = std::max(slowestMs, took.elapsed());
        }
        qInfo() << "The slowest change was seen after" << slowestMs << "ms.";

        const engine::Engine watcher(database.location(), {.isStanding = true, .isWatcher = true});
        QVERIFY(waitForText(window, "watcherSign", "watcher on"));
        window.findChild<QAction*>("settings")->trigger();
        QVERIFY(waitForText(window, "watcherList", "It watches prod."));

        click(window, "ownKeyButton");
        type(window, "ownKey", "mine");
        click(window, "saveOwnKey");
        QVERIFY(waitForText(window, "instanceSecrets", "your own key in"));
        store::InstanceSettings settings = looking.instances().at(0).settings;
        QCOMPARE(engine::readerConnection(settings).value().apiKey, "mine");
        settings.url += "/elsewhere";
        QCOMPARE(engine::readerConnection(settings).value().apiKey, "key");
    }

    void joinsATeamAndOutlivesItsServer()
    {
        if (!OwnPostgresql::isInstalled())
            return;
        OwnPostgresql server;
        const QString password = "p@ss: 100%/'" + uniqueName();
        QVERIFY(store::Store::open(server.location(), store::Store::Opening::AsItIs).value()->write([&](store::Db& db) {
            db.runPlain("CREATE ROLE ops LOGIN SUPERUSER PASSWORD $$" + password + "$$");
        }));
        const views::WindowKeeper keeper(store::defaultLocation());
        click(keeper.window(), "joinTeam");
        type(keeper.window(), "databaseAddress", server.location("db.example.com", "ops"));
        type(keeper.window(), "databasePassword", password);
        click(keeper.window(), "testDatabase");
        QVERIFY(waitForText(keeper.window(), "databaseNotice", "certificate verify failed"));
        type(keeper.window(), "databaseCa", server.caFile());
        click(keeper.window(), "testDatabase");
        QVERIFY(waitForText(keeper.window(), "databaseNotice", "certificate is checked. You act as ops. It is empty"));
        QCOMPARE(store::defaultLocation(), store::privateLocation());
        click(keeper.window(), "useDatabase");
        QVERIFY(waitUntil([&] { return textOf(keeper.window(), "actingUser") == "ops"; }, "the team's database"));

        QCOMPARE(store::Store::open(store::defaultLocation()).value()->user(), "ops");
        QFile settings(store::localSettings().fileName());
        QVERIFY(settings.open(QIODevice::ReadOnly) && !settings.readAll().contains(password.right(8).toUtf8()));

        server.stop();
        QVERIFY(waitForText(keeper.window(), "instanceStatus", "What you see may be out of date."));
        server.start();
        QVERIFY(waitForText(keeper.window(), "watcherSign", "no watcher"));
        QVERIFY(!shows(keeper.window(), "instanceStatus"));

        server.stop();
        keeper.window().findChild<QAction*>("chooseDatabase")->trigger();
        click(keeper.window(), "ownDatabase");
        click(keeper.window(), "useDatabase");
        QVERIFY(waitUntil(
            [&] {
                return !QStringList({"", "ops"}).contains(textOf(keeper.window(), "actingUser"));
            },
            "the own file"));
        QCOMPARE(store::rememberedLocation(), "");
    }

private:
    PrivateHome m_home;
};

QTEST_MAIN(TestTeamWindow)
#include "tst_teamwindow.moc"

#include "models/domain/language/phrasebook.h"
#include "tests/e2e/cli.h"
#include "tests/engine/desk.h"
#include "tests/support/channelserver.h"
#include "tests/views/driving.h"
#include "views/common/figuretable.h"
#include "views/common/timetext.h"
#include "views/common/windowlanguage.h"
#include "views/shell/mainwindow.h"
#include "views/theme/theme.h"

#include <QAction>
#include <QDialogButtonBox>
#include <QDirIterator>
#include <QRadioButton>
#include <QRegularExpression>
#include <QTranslator>
#include <QXmlStreamReader>

using namespace belay;
using namespace belay::testing;
using domain::Language;
using domain::translated;

namespace {

const QString sourceRoot = BELAY_SOURCE_DIR;
const QString catalogue = sourceRoot + "/resources/translations/belay_zh_CN.ts";

QString contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

struct Entry {
    QString context;
    QString source;
    QString translation;
    bool isFinished = false;
};

std::vector<Entry> entriesOf(const QString& path)
{
    std::vector<Entry> entries;
    Entry entry;
    for (QXmlStreamReader xml(contentOf(path)); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"name") {
            entry.context = xml.readElementText();
        } else if (xml.name() == u"source") {
            entry.source = xml.readElementText();
        } else if (xml.name() == u"translation") {
            entry.isFinished = !xml.attributes().hasAttribute("type");
            entry.translation = xml.readElementText();
            entries.push_back(entry);
        }
    }
    return entries;
}

QStringList matchesOf(const QRegularExpression& pattern, const QString& text, int group = 0)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text))
        found << match.captured(group);
    return found;
}

/// Its placeholders and its accelerator.
QStringList marksOf(const QString& text)
{
    static const QRegularExpression mark(R"(%[SL]?\d|&\w)");
    QStringList marks = matchesOf(mark, text.toUpper());
    marks.sort();
    return marks;
}

bool isChinese(const QString& text)
{
    return std::ranges::any_of(text, [](QChar each) { return each.script() == QChar::Script_Han; });
}

/// A case that is read, judged and refused a replay: all that is then stored of it in words.
QStringList storedWords()
{
    const TestDatabase database;
    Desk desk(database);
    const qint64 id = desk.n8n.add();
    QStringList words{desk.sync(), desk.replay(id, {.choice = {.fromStart = true}}), desk.lastMessage};
    const store::CaseDetail detail = desk.detail(id);
    words << detail.row.message << detail.attempts.front().failure->advice << detail.verdict.reasons();
    for (const store::AuditEntry& entry : detail.history)
        words << entry.action << entry.before << entry.after << entry.reason;
    return words;
}

} // namespace

class TestLanguage : public QObject {
    Q_OBJECT

    PrivateHome m_home;

private slots:
    void init() { views::installLanguage(Language::Chinese); }

    void cleanup()
    {
        qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
        views::installLanguage(Language::English);
    }

    void followsTheSystem_data()
    {
        QTest::addColumn<bool>("speaksChinese");
        for (const char* wanted : {"zh-CN", "zh", "zh-SG", "zh-Hans-HK", "de-DE,zh-CN,en", "zh-TW,zh-CN,en"})
            QTest::newRow(wanted) << true;
        for (const char* wanted : {"C", "de-DE", "en-GB,zh-CN", "zh-TW", "zh-HK,en,zh-CN", "zh-TW,zh-Hant,zh"})
            QTest::newRow(wanted) << false;
    }

    void followsTheSystem()
    {
        QFETCH(bool, speaksChinese);
        QCOMPARE(domain::languageAmong(QString(QTest::currentDataTag()).split(',')) == Language::Chinese,
                 speaksChinese);
    }

    void translatesSentences_data()
    {
        QTest::addColumn<QString>("chinese");
        const auto row = [](const char* english, const char* chinese) { QTest::newRow(english) << QString(chinese); };
        row("rate_limit", "限流");
        row("L3 retries rate limit 3 times; this is retry 2, after 1 min 30 s, as the service asked.",
            "L3 对“限流”重试 3 次；这是第 2 次，等待 1 分 30 秒（应服务方要求）后进行。");
        row("The replay is risky. Pay (POST bank.example/pay) may have gone through, and would be sent again. To go "
            "on, accept the risk and give a reason.",
            "重放有风险。Pay (POST bank.example/pay) 可能已经生效，且会被再次发送。要继续，请接受风险并给出理由。");
        row("Go on from Pay in execution 7, with 2 items and the current workflow, edited.",
            "从执行 7 的 Pay 继续，使用 2 个数据项和当前工作流，含修改。");
        row("2 safe, 1 risky, 0 blocked", "2 个安全，1 个有风险，0 个不可重放");
        // A template that ends in a gap takes neither the next clause nor the full stop into it.
        row("L3 does not retry quota, so it goes to a person.", "L3 不重试“配额用尽”，因此转人工处理。");
        row("Nobody has taken it within 5 min.", "5 分钟内无人接手。");
        // Names that look like Belay's words, a placeholder or the end of a sentence.
        row("Failed only reads.", "Failed 只进行读取。");
        row("Not repeated: 1. Run %1.", "不会重复：1. Run %1。");
        row("Execution 7 failed at Pay: It has no tier. It is not published.",
            "执行 7 在 Pay 失败：It has no tier. It is not published.");
        row("It has no tier. Execution 7 failed at Pay: 422 · The recipient is not known",
            "它没有等级。执行 7 在 Pay 失败：422 · The recipient is not known");
        row("workflow_bug: x is undefined", "工作流缺陷：x is undefined");
        row("A sentence of a newer Belay. It has no tier.", "A sentence of a newer Belay. 它没有等级。");
    }

    void translatesSentences()
    {
        QFETCH(QString, chinese);
        const QString english = QTest::currentDataTag();
        QCOMPARE(translated(english), chinese);
        domain::useLanguage(Language::English);
        QCOMPARE(translated(english), english);
    }

    void leavesN8nsMessagesAlone()
    {
        for (const char* message : {"Failed", "timeout", "Execution 7 has ended.", "The body is empty"})
            QCOMPARE(domain::translatedHeadline(message), message);
        QCOMPARE(domain::translatedHeadline("No run for longer than 2 h"), "超过 2 小时没有运行");
    }

    void givesUpOnTextThatReadsInCountlessWays()
    {
        domain::Phrasebook book;
        book.add("%S1, %S2", "%S1，%S2");
        book.add("%1 a %2 a %3 a %4 b", "%1%2%3%4");
        book.add("known", "已知");
        const QString hard = QString("x, y. a ").repeated(490);
        QCOMPARE(book.translate(hard + "\nknown"), hard + "\n已知");
    }

    /// So no template hides another.
    void findsEachTemplateInItsOwnSentence()
    {
        static const QRegularExpression own(R"(%S\d)");
        static const QRegularExpression number(R"(%L(\d))");
        static const QRegularExpression kept(R"(%(\d))");
        const auto filled = [&](QString text, const QString& words) {
            return text.replace(own, words).replace(number, R"(4\1)").replace(kept, R"(Name\1)");
        };
        QStringList wrong;
        for (const Entry& entry : entriesOf(catalogue)) {
            if (entry.context != "sentences" && entry.context != "headlines")
                continue;
            const QString english = filled(entry.source, "rate limit");
            QString got = entry.context == "sentences" ? translated(english) : domain::translatedHeadline(english);
            if (got.remove(' ') != filled(entry.translation, "限流").remove(' '))
                wrong << english + " => " + got;
        }
        QVERIFY2(wrong.isEmpty(), qUtf8Printable(wrong.join('\n')));
    }

    void eachTextHasItsTranslation()
    {
        const std::vector<Entry> entries = entriesOf(catalogue);
        QVERIFY(entries.size() > 3000);
        for (const Entry& entry : entries) {
            QVERIFY2(entry.isFinished && !entry.translation.isEmpty(), qUtf8Printable(entry.source));
            QCOMPARE(marksOf(entry.translation), marksOf(entry.source));
        }
        const QStringList advice =
            matchesOf(QRegularExpression("\"([A-Zn][^\"\\\\|]+ [a-z0-9]+\\.)\""), contentOf(":/rules/errors.json"), 1);
        QVERIFY(advice.size() > 40);
        for (const QString& sentence : advice)
            QVERIFY2(isChinese(translated(sentence)), qUtf8Printable(sentence));
    }

    /// If this fails, run resources/translations/update.sh and translate what it leaves unfinished.
    void theCatalogueIsUpToDate()
    {
        const QString fresh = m_home.file("fresh.ts");
        QProcess update;
        update.start(sourceRoot + "/resources/translations/update.sh", {fresh});
        QVERIFY(update.waitForFinished(120'000));
        // lupdate warns where `tr` would look in another context than the one that it writes.
        QCOMPARE(update.readAllStandardError(), "");
        const auto textsOf = [](const QString& path) {
            QSet<QString> texts;
            for (const Entry& entry : entriesOf(path))
                texts << entry.context + ": " + entry.source;
            return texts;
        };
        const QSet<QString> wanted = textsOf(fresh);
        const QSet<QString> held = textsOf(catalogue);
        QVERIFY2(wanted == held, qUtf8Printable(QStringList(((wanted - held) + (held - wanted)).values()).join('\n')));
    }

    /// Each run of four or more words in a string of the models is part of a template, or is listed as needing none.
    void eachSentenceOfTheModelsHasATemplate()
    {
        const QString exempt = contentOf(sourceRoot + "/tests/views/untranslated.txt");
        const QStringList folders = exempt.split('\n').filter(QRegularExpression("^models/")) << "models/tables/";
        const QString known =
            (contentOf(":/translations/sentences.txt") + contentOf(":/translations/headlines.txt") + exempt).toLower();
        static const QRegularExpression token(
            "//[^\n]*|R\"(\\w*)\\((?s:.*?)\\)\\1\"|'(?:\\\\.|[^'\\\\\n])'|((?:\"(?:\\\\.|[^\"\\\\\n])*+\"\\s*)++)");
        static const QRegularExpression seam("\"\\s*\"");
        static const QRegularExpression sql("\\b(SELECT|INSERT|UPDATE|DELETE|WHERE|AND|FROM|BY|JOIN|PRAGMA|CREATE|NULL|"
                                            "OR|ON|AS|SET|GRANT|REVOKE|ALTER|DROP|BEGIN|KEY)\\b");
        static const QRegularExpression words("[A-Za-z][A-Za-z']*(?: [A-Za-z][A-Za-z']*){3,}");
        QStringList missing;
        for (QDirIterator files(sourceRoot + "/models", {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = QDir(sourceRoot).relativeFilePath(files.next());
            if (std::ranges::any_of(folders, [&](const QString& folder) { return path.startsWith(folder); }))
                continue;
            for (QString literal : matchesOf(token, contentOf(files.filePath()), 2)) {
                literal.remove(seam).replace("\\n", "\n");
                for (const QString& run : literal.contains(sql) ? QStringList() : matchesOf(words, literal)) {
                    if (!known.contains(run.toLower()))
                        missing << path + ": " + run;
                }
            }
        }
        QVERIFY2(missing.isEmpty(), qUtf8Printable(missing.join('\n')));
    }

    void storesEnglishInAnyLanguage()
    {
        const QStringList underChinese = storedWords();
        QVERIFY(!isChinese(underChinese.join(' ')));
        QVERIFY(isChinese(translated(underChinese[2])));
        cleanup();
        QCOMPARE(underChinese, storedWords());
    }

    void alertsFollowTheWatcher()
    {
        const TestDatabase database;
        Desk desk(database);
        const ChannelServer hook("webhook");
        Cli cli(database.location());
        const QByteArray before = qgetenv("LANGUAGE");
        const auto restore = qScopeGuard([&] { qputenv("LANGUAGE", before); });
        qputenv("LANGUAGE", "zh_CN");
        QCOMPARE(cli.run(QStringList{"channel", "add", "hook"} + hook.options()), 0);
        QCOMPARE(desk.sync(), "");
        const auto watcher = cli.start({"watch"});
        const qint64 id = desk.n8n.add({.isFresh = true});
        QVERIFY(waitUntil([&] { return !hook.received().empty(); }, "the alert"));
        watcher->terminate();
        QCOMPARE(cli.finish(*watcher), 0);

        QJsonObject body = hook.received().front().body;
        const QString text = body.take("text").toString();
        QVERIFY2(text.contains("处理建议：" + translated(body["advice"].toString())), qUtf8Printable(text));
        QVERIFY2(text.contains("错误：" + body["error"].toString()), qUtf8Printable(text));
        QVERIFY(!isChinese(QString::fromUtf8(QJsonDocument(body).toJson())));
        for (const QStringList& command :
             {QStringList{"show", QString("prod/%1").arg(id)}, {"alerts", "list"}, {"audit", "list"}})
            QCOMPARE(cli.run(command), 0);
        QVERIFY2(!isChinese(QString::fromUtf8(cli.printed)), cli.printed.constData());
    }

    void qtAndDatesSpeakChinese()
    {
        const QDialogButtonBox box(QDialogButtonBox::Cancel);
        QVERIFY(box.button(QDialogButtonBox::Cancel)->text().startsWith("取消"));
        const qint64 time = QDateTime(QDate(2027, 3, 5), QTime(14, 0)).toMSecsSinceEpoch();
        QVERIFY(views::timeWithZone(time).startsWith("2027年3月5日 周五 14:00:00"));
        QCOMPARE(views::agoText(time, time + 120'000), "2 分钟前");
    }

    /// Its header appears with them, which resizes the viewport before the columns are measured.
    void aShownTableTakesItsFirstTitles()
    {
        views::installTheme();
        views::FigureTable table("runs", "运行");
        table.show();
        QVERIFY(QTest::qWaitForWindowExposed(&table));
        table.setContent({{"工作流", "模型"}, {"合计"}, {1, 1}});
        QVERIFY(table.columnWidth(2) >= table.fontMetrics().horizontalAdvance("合计"));
    }

    void showsEachScreenInChineseAndWhole()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        tables::Session session(database.location());
        views::installTheme();
        views::MainWindow window(session);
        window.resize(1280, 720);
        window.show();
        QVERIFY(waitUntil([&] { return !session.instances().empty(); }, "the instance"));
        window.openCase(QString("prod/%1").arg(id));

        const auto showsText = [&](const QString& text) {
            return std::ranges::any_of(window.findChildren<QLabel*>(),
                                       [&](const QLabel* label) { return label->text().contains(text); });
        };
        const store::CaseDetail detail = desk.detail(id);
        QVERIFY(waitUntil([&] { return showsText(translated(detail.attempts.front().failure->advice)); }, "advice"));
        QVERIFY(showsText(translated(detail.verdict.reasons().front())));
        QVERIFY(showsText(detail.row.message));

        QSet<QString> english;
        for (const Entry& entry : entriesOf(catalogue)) {
            if (entry.source != entry.translation && entry.source.contains(' '))
                english << entry.source;
        }
        for (const char* screen :
             {"queue", "approvals", "overview", "costs", "policy", "workflows", "alerts", "audit", "settings"}) {
            window.findChild<QAction*>(screen)->trigger();
            QTest::qWait(200);
            QCOMPARE(window.size(), QSize(1280, 720));
            for (const QWidget* widget : window.findChildren<QWidget*>()) {
                const QString text = widget->property("text").toString();
                QVERIFY2(!english.contains(text), qUtf8Printable(text));
                if (widget->isVisible() && widget->inherits("QAbstractButton") && isChinese(text))
                    QVERIFY2(widget->width() >= widget->fontMetrics().horizontalAdvance(text), qUtf8Printable(text));
            }
        }

        part<QRadioButton>(window, "language1")->click();
        QCOMPARE(views::chosenLanguage(), Language::English);
        QVERIFY(isChinese(textOf(window, "languageRestart")));
        part<QRadioButton>(window, "language0")->click();
        QVERIFY(!views::chosenLanguage());
    }
};

QTEST_MAIN(TestLanguage)
#include "tst_language.moc"

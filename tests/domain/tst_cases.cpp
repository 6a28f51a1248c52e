#include "models/domain/cases/runid.h"
#include "models/domain/cases/searchtext.h"
#include "models/domain/cases/tier.h"

#include <QFile>
#include <QRandomGenerator>
#include <QTest>

using namespace belay::domain;

class TestCases : public QObject {
    Q_OBJECT

private slots:
    void onlyADecisionLeadsToAReplay()
    {
        QStringList ways;
        for (const CaseState state : allOf<CaseState>()) {
            for (const Event event : allOf<Event>()) {
                if (after(state, event) == CaseState::Replaying)
                    ways << nameOf(state) + ' ' + nameOf(event);
            }
        }
        QCOMPARE(ways, (QStringList{"taken_over replay", "retry_scheduled retry_due", "deferred retry_due",
                                    "awaiting_approval approve", "outcome_unknown replay_found"}));
        QVERIFY(isOffered(CaseState::DeadLetter, Event::Replay));
        QVERIFY(!isOffered(CaseState::OutcomeUnknown, Event::Replay));
        QVERIFY(!isOffered(CaseState::Replaying, Event::Replay));
    }

    void everyOpenCaseCanBeClosed()
    {
        for (const CaseState state : allOf<CaseState>()) {
            QCOMPARE(after(state, Event::Resolve).has_value(), isOpen(state));
            QCOMPARE(after(state, Event::Discard).has_value(), isOpen(state));
        }
    }

    void theDocsShowTheTable()
    {
        QFile page(QFINDTESTDATA("../../docs/architecture.md"));
        QVERIFY(page.open(QIODevice::ReadOnly));
        QVERIFY2(QString::fromUtf8(page.readAll()).contains(stateDiagram() + "```"), qPrintable(stateDiagram()));
    }

    void sortsByTierThenDeadline()
    {
        QRandomGenerator random(1);
        for (int round = 0; round < 1000; ++round) {
            const qint64 early = random.bounded(qint64{1'000'000'000'000}, qint64{4'000'000'000'000});
            const qint64 late = early + 1000 + random.bounded(1'000'000);
            const auto key = [&](CaseState state, Tier tier, qint64 time, bool isUrgent = false) {
                const qint64 caseKey = random.bounded(1 << 28);
                const qint64 deadline = tier <= Tier::L3 ? time + 300'000 : 0;
                const qint64 sortKey = sortKeyOf({state, tier, time, deadline, isUrgent}, caseKey);
                return caseKeyIn(sortKey) == caseKey ? sortKey : -1;
            };
            const CaseState open = CaseState::PendingManual;
            const QList<qint64> order = {0,
                                         key(open, Tier::L1, early),
                                         key(open, Tier::L1, late),
                                         key(open, Tier::L2, late, true),
                                         key(open, Tier::L2, early),
                                         key(open, Tier::Unassigned, early, true),
                                         key(open, Tier::Unassigned, late),
                                         key(open, Tier::Unassigned, early),
                                         key(open, Tier::L4, late),
                                         key(CaseState::Resolved, Tier::L4, late),
                                         key(CaseState::Discarded, Tier::L1, early)};
            QVERIFY(std::ranges::is_sorted(order));
        }
    }

    void searchesAsPeopleType()
    {
        QCOMPARE(foldForSearch("Đơn hàng ＩＮＶ－１２ Straße"), "don hang inv-12 strasse");
        QCOMPARE(foldForSearch("كيف ۱۲۳"), foldForSearch("کیف 123"));
        QCOMPARE(foldForSearch("ЗАКАЗ 报价单"), "заказ 报价单");
        QCOMPARE(searchTerms(" Token  \"Has Expired\" 401 \"open"),
                 (QStringList{"token", "has expired", "401", "open"}));
        QCOMPARE(searchTerms(" \"\" "), QStringList());
    }

    void readsACaseNameAsPeopleType()
    {
        for (const char* typed : {"prod/12", " prod / #12\n", "prod/۱۲", "prod/１２"})
            QCOMPARE(RunId::parse(typed).value().toString(), "prod/12");
        for (const char* typed : {"", "12", "prod/", "/12", "prod/-1", "prod/1x", "prod/99999999999999999999"})
            QVERIFY2(!RunId::parse(typed), typed);
    }
};

QTEST_APPLESS_MAIN(TestCases)
#include "tst_cases.moc"

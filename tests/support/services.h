#pragma once

#include <QString>
#include <QTest>

#include <functional>

/// Helpers for tests against the services that tests/run.sh starts; see docs/testing.md.
/// When one cannot do its job, it fails the current test with the cause and returns an empty value.
namespace belay::testing {

/// Generous, because a wait ends as soon as it can and the machine may be busy.
constexpr int patienceMs = 90'000;

/// Letters and digits that no other call, in any process, returns.
QString uniqueName();

void failTest(const QString& message);

/// Runs the event loop until the condition holds. Gives up at once if the current test has already failed.
bool waitUntil(const std::function<bool()>& condition, const QString& what);

/// Marks the current test as skipped or, with CI=true, as failed. The caller then leaves it.
void skipOrFail(const QString& whatIsMissing);

/// False, after skipOrFail(), if the variable is not set.
bool hasService(const char* variable);

} // namespace belay::testing

/// Leaves the test function unless n8n and the stand-in are running. In initTestCase(), it covers the whole program.
#define BELAY_REQUIRE_N8N()                                                                                            \
    if (!belay::testing::hasService("BELAY_TEST_N8N_URL"))                                                             \
    return

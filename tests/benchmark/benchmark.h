#pragma once

#include "models/domain/result.h"

#include <QStringList>

// The scenarios print a line for each figure, with `report`.
namespace belay::benchmark {

class WindowDriver;

/// The same for the same size, but for its times, which end now. It has as many audit entries as executions.
/// `prod/1` is a failure of 11 MB.
Result<> makeHistory(const QString& location, int executions);

struct TourStops {
    QString largeCase;
    /// The start of a workflow's name.
    QString workflow;
    QString commonWord;
    QString rareWord;
};

/// Works the queue, and opens every screen.
void tour(WindowDriver& driver, const TourStops& stops);

/// Times new failures, which it causes by posting to the webhook of that workflow.
void awaitFailures(WindowDriver& driver, const QString& workflow, const QString& webhookUrl);

/// Watches the event loop during the first sync of an instance, a bulk replay of what the search finds, and an export.
void keepBusy(WindowDriver& driver, const QString& instance, const QString& search, const QString& exportPath);

} // namespace belay::benchmark

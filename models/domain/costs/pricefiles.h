#pragma once

#include "models/domain/costs/pricelist.h"
#include "models/domain/csv.h"

#include <QMap>

// Prices as text: docs/reference/prices.md describes the forms.
namespace belay::domain {

inline constexpr size_t maxPriceRows = 20'000;

/// "provider", "model", "from", "hours", "above", the names of the rates, "aliases" and "pattern".
const QStringList& priceColumns();

/// A row's values by those names, as they are typed and exported.
using PriceFields = QMap<QString, QString>;
PriceFields fieldsOf(const PriceRow& row);

/// One of a person's own rows. An error names the field.
Result<PriceRow> priceRowOf(const PriceFields& fields);

struct PriceFile {
    PriceList list;
    QStringList ignoredColumns;
};

/// CSV, which gives own rows, or the JSON of genai-prices, which gives imported ones. All of it or an error.
Result<PriceFile> readPriceFile(const QString& text, DateOrder order = DateOrder::Unknown);

Result<PriceList> readGenaiPrices(const QString& text);

/// Refuses names, patterns and prices that are past the limits.
Result<> checkPriceRow(const PriceRow& row);
Result<> checkPricePattern(const QString& pattern);

} // namespace belay::domain

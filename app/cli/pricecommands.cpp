#include "models/engine/costs/pricecommands.h"
#include "app/cli/command.h"
#include "app/cli/output.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using namespace domain;
using enum Parameter::Count;

QString optionFor(QString column)
{
    return "--" + column.replace('_', '-');
}

PriceFields fieldsIn(const Call& call)
{
    PriceFields fields;
    for (const QString& column : priceColumns())
        fields[column] = call.text(column == "model" ? "MODEL" : optionFor(column));
    return fields;
}

void printPrices(const Call& call, const std::vector<PriceRow>& rows)
{
    JsonList list;
    Table table(
        {"PROVIDER", "MODEL", "FROM", "HOURS", "ABOVE", "INPUT", "OUTPUT", "CACHE READ", "CACHE WRITE", "ORIGIN"});
    for (const PriceRow& row : rows) {
        const PriceFields fields = fieldsOf(row);
        if (call.wantsJson()) {
            Json object;
            for (const QString& column : priceColumns())
                object[column.toStdString()] = textOrNull(fields[column]);
            object["above"] = row.above;
            object["aliases"] = json::from(row.aliases);
            object["origin"] = json::from(nameOf(row.origin));
            list.add(object);
        } else {
            table.add({row.provider.isEmpty() ? "any" : row.provider, shortened(row.model), fields["from"],
                       fields["hours"], fields["above"], row.hasPrice() ? fields["input"] : "no price",
                       fields["output"], fields["cache_read"], fields["cache_write"], nameOf(row.origin)});
        }
    }
    call.wantsJson() ? list.end() : table.print();
}

std::vector<PriceRow> rowsFor(Call& call)
{
    return call.read([&](store::Db& db) { return engine::priceRows(db, call.has("--added")); });
}

Status listPrices(Call& call)
{
    std::vector<PriceRow> rows = rowsFor(call);
    const QString search = call.texts("SEARCH").join(' ');
    std::erase_if(rows, [&](const PriceRow& row) { return !engine::isFoundBy(row, search); });
    printPrices(call, rows);
    if (!call.wantsJson())
        printNotice(rows.empty() ? "No price fits."
                                 : "US dollars for a million tokens. Shipped: " + shippedPricesSource());
    if (const QStringList unpriced = call.read(engine::modelsWithoutPrice); !unpriced.isEmpty())
        printNotice("In use without a price: " + unpriced.join(", "));
    return Status::Done;
}

Status setPrice(Call& call)
{
    const PriceRow row = must(priceRowOf(fieldsIn(call)));
    QStringList dropped;
    for (const PriceRow& old : call.read([](store::Db& db) { return engine::priceRows(db, false); })) {
        if (old.model != row.model || (!row.provider.isEmpty() && old.provider != row.provider))
            continue;
        if (old.above > row.above && old.origin != PriceOrigin::Own)
            dropped << QString("the prices above %1 tokens").arg(old.above);
        for (const Rate rate : allOf<Rate>()) {
            if (old.rate(rate) && !row.rate(rate))
                dropped << nameOf(rate);
        }
    }
    dropped.removeDuplicates();
    if (dropped.contains(nameOf(Rate::Output)))
        quit(Error::Code::BadInput, "Give --output too: without it, the model's calls would have no price.");
    must(engine::setPrice(call.store(), row, {}));
    if (!dropped.isEmpty())
        printNotice("A row stands alone, so these no longer apply where it does: " + dropped.join(", ") +
                    ". Set them too if they should.");
    printPrices(call, {row});
    return Status::Done;
}

Status removePrice(Call& call)
{
    if (!call.has("MODEL") && !call.has("--imported"))
        quit(Error::Code::BadInput, "Name a model, or give --imported for all that came from genai-prices files.");
    // Reads the conditions as `set` does.
    PriceFields fields = fieldsIn(call);
    fields.insert({{"input", "0"}, {"model", call.has("MODEL") ? fields["model"] : "any"}});
    const PriceRow meant = must(priceRowOf(fields));
    const qint64 count = must(engine::removePrices(call.store(), [&](const PriceRow& row) {
        const auto fits = [&](const char* parameter, bool isEqual) { return isEqual || !call.has(parameter); };
        return fits("MODEL", row.model == meant.model) && fits("--provider", row.provider == meant.provider) &&
               fits("--from", row.from == meant.from) && fits("--above", row.above == meant.above) &&
               fits("--hours", row.hoursText() == meant.hoursText()) &&
               fits("--imported", row.origin == PriceOrigin::Imported);
    }));
    call.wantsJson() ? printJson({{"removed", count}}) : printLine(QString("Rows removed: %1.").arg(count));
    return Status::Done;
}

Status importFile(Call& call)
{
    if (call.has("--day-first") && call.has("--month-first"))
        quit(Error::Code::BadInput, "Give --day-first or --month-first, not both.");
    const DateOrder order = call.has("--day-first")     ? DateOrder::DayFirst
                            : call.has("--month-first") ? DateOrder::MonthFirst
                                                        : DateOrder::Unknown;
    const engine::PriceImport done = must(engine::importPrices(call.store(), call.text("SOURCE"), order));
    if (call.wantsJson()) {
        printJson({{"models", done.models},
                   {"unchanged_models", done.unchangedModels},
                   {"ignored_columns", json::from(done.ignoredColumns)}});
    } else {
        printLine(done.toString());
    }
    return Status::Done;
}

Status exportFile(Call& call)
{
    if (call.has("FILE") && call.text("FILE") != "-")
        must(engine::exportPrices(call.store(), call.text("FILE"), call.has("--added")));
    else
        printBytes(engine::priceCsv(rowsFor(call)));
    return Status::Done;
}

std::vector<Parameter> withConditions(std::vector<Parameter> parameters)
{
    parameters.insert(parameters.end(), {{"--provider", "NAME", "Only at this provider or host"},
                                         {"--from", "DATE", "From this date or time on, in UTC"},
                                         {"--hours", "HH:MM-HH:MM", "In this part of each day, in UTC"},
                                         {"--above", "TOKENS", "For calls with more input tokens than this"}});
    return parameters;
}

} // namespace

Commands priceCommands()
{
    const Parameter added{"--added", "", "Leave out the shipped prices"};
    return {
        {.name = "prices",
         .help = "What models cost, in US dollars for a million tokens",
         .subcommands = {
             {"list", "List the prices in force", {{"SEARCH", "", "Words in a name", Any}, added}, listPrices},
             {"set", "Set a price of your own, and price history anew",
              withConditions({{"MODEL", "", "The model's name", Required},
                              {"--input", "USD", "For input", Required},
                              {"--output", "USD", "For output"},
                              {"--cache-read", "USD", "For input read from a cache"},
                              {"--cache-write", "USD", "For input written to a cache"},
                              {"--cache-write-1h", "USD", "For input cached for an hour"},
                              {"--reasoning", "USD", "For reasoning"},
                              {"--requests", "USD", "For a thousand requests"},
                              {"--aliases", "NAMES", "Its other names, with spaces between"},
                              {"--pattern", "REGEX", "Matches yet other names"}}),
              setPrice},
             {"remove", "Remove own or imported prices",
              withConditions(
                  {{"MODEL", "", "The model's name"}, {"--imported", "", "Only those from genai-prices files"}}),
              removePrice},
             {"import",
              "Import CSV, or the JSON of genai-prices",
              {{"SOURCE", "", "A file, an http(s) address, or - for standard input", Required},
               {"--day-first", "", "01/02/2027 is in February"},
               {"--month-first", "", "01/02/2027 is in January"}},
              importFile},
             {"export", "Write the prices as CSV", {{"FILE", "", "Standard output by default"}, added}, exportFile}}}};
}

} // namespace belay::cli

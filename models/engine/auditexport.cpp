#include "models/engine/auditexport.h"

#include "models/engine/rulecommands.h"

#include <QDateTime>
#include <QFileDevice>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using store::AuditEntry;

constexpr char csvHeader[] = "seq,at,actor,action,case,before,after,reason,previous_hash,hash\r\n";

QByteArray lineOf(const AuditEntry& entry, ExportFormat format)
{
    if (format == ExportFormat::Jsonl)
        return QByteArray::fromStdString(json::dump(toJson(entry))) + '\n';
    QString line = QString::number(entry.seq) + ',' + isoTime(entry.at);
    for (const QString& text : {entry.actor, entry.action, entry.caseName, entry.before, entry.after, entry.reason,
                                entry.previousHash, entry.hash})
        line += ',' + csvCell(text);
    return line.toUtf8() + "\r\n";
}

Result<> writeAll(QIODevice& out, const QByteArray& bytes)
{
    auto* file = qobject_cast<QFileDevice*>(&out);
    if (out.write(bytes) != bytes.size() || (file && !file->flush()))
        return fail(Error::Code::Failed, QString("Cannot write the export: %1.").arg(out.errorString()));
    return {};
}

} // namespace

domain::Names namesOf(ExportFormat)
{
    static constexpr const char* names[] = {"csv", "jsonl"};
    return names;
}

QString csvCell(QString text)
{
    // A spreadsheet that splits at semicolons or tabs starts a cell after each of them and after each line break,
    // whatever the quotes say.
    static const QRegularExpression formulaStart(R"((\A|[;\t\r\n])(?=[\p{Zs}"]*+[-=+@－＝＋＠])|\A(?=[\t\r\n]))");
    // These could act on a terminal. JSON Lines has the exact text.
    static const QRegularExpression control("[^\\P{Cc}\\t\\r\\n]");
    return '"' + text.replace(control, "\ufffd").replace(formulaStart, R"(\1')").replace('"', R"("")") + '"';
}

QString isoTime(qint64 millisecondsSince1970)
{
    return QDateTime::fromMSecsSinceEpoch(millisecondsSince1970, Qt::UTC).toString(Qt::ISODateWithMs);
}

Json toJson(const AuditEntry& entry)
{
    return {{"seq", entry.seq},
            {"at", json::from(isoTime(entry.at))},
            {"actor", json::from(entry.actor)},
            {"action", json::from(entry.action)},
            {"case", entry.caseName.isEmpty() ? Json() : json::from(entry.caseName)},
            {"before", json::from(entry.before)},
            {"after", json::from(entry.after)},
            {"reason", json::from(entry.reason)},
            {"previous_hash", json::from(entry.previousHash)},
            {"hash", json::from(entry.hash)}};
}

Result<> forEachAuditPage(store::Store& store, const store::AuditFilter& filter,
                          const std::function<Result<>(const std::vector<AuditEntry>&)>& visit)
{
    constexpr int pageSize = 1000;
    for (qint64 past = 0;;) {
        const auto page = store.read([&](store::Db& db) {
            return store::auditEntries(db, filter, store::AuditOrder::OldestFirst, past, pageSize);
        });
        if (Result<> visited = page.and_then(visit); !visited || std::ssize(*page) < pageSize)
            return visited;
        past = page->back().seq;
    }
}

Result<qint64> exportAudit(store::Store& store, const store::AuditFilter& filter, ExportFormat format, QIODevice& out,
                           const std::stop_token& stop, const std::function<void(qint64)>& progress)
{
    qint64 count = 0;
    QByteArray pending = format == ExportFormat::Csv ? QByteArray(csvStart) + csvHeader : QByteArray();
    const Result<> written = forEachAuditPage(store, filter, [&](const std::vector<AuditEntry>& page) -> Result<> {
        if (stop.stop_requested())
            return fail(Error::Code::Failed, "The export was cancelled.");
        for (const AuditEntry& entry : page)
            pending += lineOf(entry, format);
        return writeAll(out, std::exchange(pending, {})).map([&] {
            count += std::ssize(page);
            if (progress)
                progress(count);
        });
    });

    const QString summary = QString("%1 %2 as %3%4%5")
                                .arg(QString::number(count), count == 1 ? "entry" : "entries", domain::nameOf(format),
                                     filter == store::AuditFilter{} ? "" : ", filtered", written ? "" : ", unfinished");
    const Result<> logged = store.write([&](store::Db& db) {
        store::appendAudit(db, {.action = "audit_export", .after = currentRules(db).redactor.redact(summary)});
    });
    return (written ? logged : written).map([count] { return count; });
}

} // namespace belay::engine

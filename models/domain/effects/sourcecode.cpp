#include "models/domain/effects/sourcecode.h"

#include "models/domain/effects/expression.h"

#include <re2/re2.h>

namespace belay::domain {
namespace {

bool callsOnlyKnownFunctions(const std::string& sql)
{
    static const RE2 call(R"(([\w.$[:^ascii:]]+|\])\s*\()");
    static const RE2 harmless(
        "(?i)select|from|join|on|using|where|and|or|not|in|exists|any|all|some|as|by|having|over|filter|when|then|else"
        "|case|between|like|ilike|union|except|intersect|distinct|top|lateral|values|array|row|group|limit|offset"
        "|count|sum|avg|min|max|stddev|rank|dense_rank|row_number|lag|lead|first_value|last_value|percentile_cont"
        "|coalesce|nullif|ifnull|isnull|nvl|if|iif|greatest|least|cast|convert|n?varchar|char|numeric|decimal"
        "|abs|round|floor|ceil|ceiling|mod|power|sqrt|random|rand|lower|upper|[lr]?trim|length|len|char_length|left"
        "|right|substr|substring|concat|concat_ws|replace|position|split_part|format|md5|regexp_replace|string_agg"
        "|group_concat|array_agg|array_length|unnest|generate_series|now|getdate|curdate|current_date|date|year|month"
        "|day|age|extract|date_(?:trunc|part|add|sub|format|diff)|dateadd|datediff|timestampdiff|unix_timestamp"
        "|to_(?:char|date|timestamp|jsonb?|tsvector|tsquery)|row_to_json|json_(?:extract|object|value|arrayagg)"
        "|jsonb?_(?:agg|build_object|build_array|array_elements|array_length|each)");
    re2::StringPiece rest(sql);
    for (re2::StringPiece name; RE2::FindAndConsume(&rest, call, &name);) {
        if (!RE2::FullMatch(name, harmless))
            return false;
    }
    return true;
}

} // namespace

SqlShape sqlShapeOf(std::string_view query)
{
    // Dialects disagree on where these end a string or a comment.
    static const RE2 ambiguous(R"(\\['"]|/\*M?!|\$\w*\$|(?i:\bq')|--[^\s-].*['"`;]|#.*['"`]|\[[^\]']*'[^\]']*\])");
    static const RE2 stringOrComment(R"re(('[^']*'|"[^"]*"|`[^`]*`)|--(?:\s*?\n|[ \t-][^\n]*|$)|(?s:/\*.*?\*/))re");
    static const RE2 valueExpression(R"((?i)([=<>]|\b(?:limit|offset|like|in\s*\())\s*[\x01\x02])");
    static const RE2 several(R"(;\s*[^\s;]|['"`\x01\x02]|\*/|(?i:^\s*(?:call|exec|execute|do|begin)\b))");
    static const RE2 select(R"((?i)^[\s(]*(?:select|with)\b)");
    static const RE2 changes(
        R"((?i)\b(?:insert|update|delete|merge|upsert|into|create|alter|drop|truncate|grant|revoke)"
        R"(|exec|execute|call|set|lock|nextval|next\s+value|kill|backup|restore|shutdown|dbcc)\b|:=)");

    const std::string skeleton = skeletonOf(query);
    if (RE2::PartialMatch(skeleton, ambiguous))
        return SqlShape::Script;

    std::string sql;
    size_t done = 0;
    for (re2::StringPiece match[2];
         stringOrComment.Match(skeleton, done, skeleton.size(), RE2::UNANCHORED, match, 2);) {
        const auto start = static_cast<size_t>(match[0].data() - skeleton.data());
        sql.append(skeleton, done, start - done).append(match[1].empty() ? " " : " quoted ");
        done = start + match[0].size();
    }
    sql.append(skeleton, done);
    RE2::GlobalReplace(&sql, valueExpression, R"(\1 0)");

    if (RE2::PartialMatch(sql, several))
        return SqlShape::Script;
    const bool reads = RE2::PartialMatch(sql, select) && !RE2::PartialMatch(sql, changes);
    return reads && callsOnlyKnownFunctions(sql) ? SqlShape::PlainSelect : SqlShape::OneStatement;
}

bool mayReachOutside(std::string_view source)
{
    static const RE2 harmless(
        R"re(\bhelpers\.(?:getBinary\w+|prepareBinaryData|binaryTo\w+|returnJsonArray|normalizeItems)\b)re"
        R"re(|\bhelpers\.copyInputItems\b)re"
        R"re(|\brequire\(\s*['"](?:node:)?(?:crypto|crypto-js|url|util|path|buffer|querystring|zlib|assert|lodash)re"
        R"re(|moment|luxon|uuid)['"]\s*\))re"
        R"re(|(?m:^[ \t]*(?:import(?:[ ,]+(?:json|re|math|datetime|time|random|string|hashlib|hmac|base64|uuid|csv)re"
        R"re(|collections|itertools|functools|decimal|statistics))+(?: as \w+)?[ \t\r]*$)re"
        R"re(|from (?:json|math|datetime|collections|itertools|functools|decimal|typing|urllib\.parse) import\b)))re");
    static const RE2 wayOut(
        R"(\b(?:helpers|httpRequest\w*|axios|XMLHttpRequest|WebSocket|globalThis|__import__|__builtins__|child_process)\b)"
        R"(|\$http\b|\b(?:require|import|fetch|eval|Function|urlopen)\s*\(|=\s*(?:require|fetch|eval)\b)"
        R"(|(?:^|[^.\w])(?:open|exec)\(|\bthis\s*\[|\bprocess\.(?:binding|mainModule|kill|exit)|\.constructor\s*[(.])"
        R"(|(?m:(?:^|[;:])[ \t]*(?:import\s|from\s+\S+\s+import\b)))");
    std::string rest(source);
    RE2::GlobalReplace(&rest, harmless, "");
    return source.starts_with('=') || RE2::PartialMatch(rest, wayOut);
}

} // namespace belay::domain

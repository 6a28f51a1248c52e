#include "models/domain/effects/expression.h"

#include <re2/re2.h>

namespace belay::domain {
namespace {

/// Crosses out all that is known to be the same on a replay. Any name or call that is left may not be.
bool isStable(std::string code)
{
    static const RE2 literal(R"re("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')re");
    static const RE2 space(R"(\s+)");
    static const RE2 storedData(R"((?:\$json|\$itemIndex|\$workflow\.id|\$node(?:\[0\]|\.\w+)\.json)"
                                R"(|(?:\$input|\$\(0\))\.(?:item|first\(\)|last\(\)|all\(\)\[\d+\])\.json)\b)");
    static const RE2 pureCall(R"((?:\b(?:String|Number|JSON\.stringify|encodeURIComponent)|\.(?:toString|toJsonString)"
                              R"(|trim|toLowerCase|toUpperCase|slice|substring|replace|replaceAll|split|join|concat)"
                              R"(|padStart|toFixed|hash|base64Encode))\()");
    static const RE2 otherCall(R"([\w\]).]\()");
    static const RE2 property(R"(\.\w+)");
    static const RE2 onlyOperators(R"([\d()\[\]+*,?:|&.-]+)");

    RE2::GlobalReplace(&code, literal, "0");
    RE2::GlobalReplace(&code, space, "");
    if (RE2::GlobalReplace(&code, storedData, "0") == 0)
        return false;
    RE2::GlobalReplace(&code, pureCall, "+(");
    if (RE2::PartialMatch(code, otherCall))
        return false;
    RE2::GlobalReplace(&code, property, "");
    return RE2::FullMatch(code, onlyOperators);
}

} // namespace

std::string skeletonOf(std::string_view parameter)
{
    if (!parameter.starts_with('='))
        return std::string(parameter);
    std::string skeleton;
    std::string_view rest = parameter.substr(1);
    for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
        const size_t close = rest.find("}}", open);
        skeleton.append(rest.substr(0, open));
        if (close == std::string_view::npos)
            return skeleton + otherExpression;
        skeleton += isStable(std::string(rest.substr(open + 2, close - open - 2))) ? stableExpression : otherExpression;
        rest.remove_prefix(close + 2);
    }
    return skeleton.append(rest);
}

} // namespace belay::domain

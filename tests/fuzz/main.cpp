// The entry points for libFuzzer. BELAY_FUZZ names the parser.

#include "models/domain/json.h"
#include "tests/fuzz/parsers.h"

#include <nlohmann/json.hpp>

#include <map>
#include <random>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t maxSize);

namespace {

using namespace belay;

std::string_view viewOf(const uint8_t* data, size_t size)
{
    return {reinterpret_cast<const char*>(data), size};
}

void gather(Json& value, std::vector<Json*>& values)
{
    values.push_back(&value);
    if (value.is_structured()) {
        for (Json& part : value)
            gather(part, values);
    }
}

Json withMutatedBytes(const Json& value)
{
    std::string text = json::text(value).toStdString();
    const size_t size = text.size();
    text.resize(size + 64);
    text.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(text.data()), size, text.size()));
    return value.is_number() ? json::parse(text).value_or(text) : Json(text);
}

void mutateOneValue(Json& document, std::minstd_rand& random)
{
    static const Json odd = *json::parse(R"([null, true, 0, -1, 1, 60, 2147483648, 9223372036854775807,
        -9223372036854775808, 18446744073709551615, 1e300, 0.5, "", "=", [], [[]], [null], {}])");
    std::vector<Json*> values;
    gather(document, values);
    Json& value = *values[random() % values.size()];
    Json other = *values[random() % values.size()];
    const auto choice = random() % 4;
    if (choice == 0)
        value = odd[random() % odd.size()];
    else if (choice == 1)
        value = std::move(other);
    else if (!value.is_structured() || value.empty())
        value = withMutatedBytes(value);
    else if (choice == 2 && value.is_array())
        value.push_back(Json(value.back()));
    else
        value.erase(std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())));
}

} // namespace

/// Changed bytes seldom leave valid JSON, and so would not get past the JSON library.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed)
{
    std::minstd_rand random(seed);
    Result<Json> document = json::parse(viewOf(data, size));
    if (document && random() % 16 != 0) {
        mutateOneValue(*document, random);
        if (const std::string text = json::dump(*document); text.size() <= maxSize)
            return static_cast<size_t>(std::ranges::copy(text, data).out - data);
    }
    return LLVMFuzzerMutate(data, size, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    static const std::map<QString, void (*)(std::string_view)> parsers = {{"execution", fuzz::execution},
                                                                          {"text", fuzz::text},
                                                                          {"schedule", fuzz::schedule},
                                                                          {"import", fuzz::importedFile}};
    static const auto parse = parsers.at(qEnvironmentVariable("BELAY_FUZZ"));
    parse(viewOf(data, size));
    return 0;
}

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace belay::domain::redaction {

/// Text with one layer of encoding taken off, and the way back to the bytes it came from.
class Decoded {
public:
    enum class Layer {
        /// Full-width forms, the digits of other scripts, typographic quotes, dashes and spaces become ASCII.
        Typography,
        /// The backslash escapes of a quoted string.
        StringEscapes,
        /// Those, and `%40` and `&quot;`.
        AnyEscapes,
    };

    /// Nothing when `source` has no such layer. `source` must outlive the result.
    static std::optional<Decoded> from(std::string_view source, Layer layer);

    std::string_view text() const { return m_text; }
    /// The bytes of the source that a part of `text()` stands for.
    std::string_view sourceOf(std::string_view part) const;

private:
    /// From here to the next anchor, text and source advance together.
    struct Anchor {
        size_t text = 0;
        size_t source = 0;
    };

    size_t sourceOffset(size_t offset) const;

    std::string_view m_source;
    std::string m_text;
    std::vector<Anchor> m_anchors;
};

} // namespace belay::domain::redaction

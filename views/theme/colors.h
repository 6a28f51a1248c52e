#pragma once

#include <QColor>

namespace belay::views {

enum class Tone { Neutral, Accent, Good, Warning, Danger };

struct ToneColors {
    /// Legible on `background`, and on the window and its surfaces.
    QColor foreground;
    QColor background;
};

struct Colors {
    bool isDark = false;
    QColor window;
    /// Cards, lists and inputs.
    QColor surface;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    /// Text on `accent`.
    QColor onAccent;
    QColor selection;
    QColor hover;
    ToneColors tones[5];

    const ToneColors& tone(Tone which) const { return tones[static_cast<int>(which)]; }
};

const Colors& lightColors();
const Colors& darkColors();

} // namespace belay::views

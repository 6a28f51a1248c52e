#pragma once

#include "views/theme/colors.h"

#include <QFont>

class QWidget;

namespace belay::views {

enum class Appearance { System, Light, Dark };

/// Styles the application, and keeps it in step with the system. Call it once, before the first widget.
void installTheme();

Appearance appearance();
/// Applies it at once, and remembers it.
void setAppearance(Appearance appearance);

/// Read it when painting: after a change, each widget gets `QEvent::PaletteChange` and is painted again.
const Colors& colors();

enum class TextStyle { Body, Strong, Title, Small, Badge, Mono };
QFont font(TextStyle style);

/// The variants that `resources/theme/style.qss` knows.
enum class Look {
    Plain,
    // Buttons.
    Primary,
    Flat,
    Link,
    /// A checkable filter.
    Chip,
    /// A `QFrame` on the surface colour; with a tone, tinted.
    Card,
    /// A list or text field without a frame of its own, as inside a card.
    Bare,
    // Labels.
    Muted,
    Strong,
    Title,
    /// The small heading of a card.
    Caption,
    /// Needs a tone.
    Badge,
    /// A small button that floats over a list.
    Pill,
    /// A `QFrame` on the surface colour, without a border.
    Surface,
    /// A `QFrame` as a horizontal line.
    Rule,
};
void setLook(QWidget* widget, Look look);

/// Colours a label's or a button's text, or tints a card or a badge.
void setTone(QWidget* widget, Tone tone);

} // namespace belay::views

#include "views/theme/theme.h"

#include "views/theme/systemscheme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QSettings>
#include <QStyle>
#include <QWidget>

namespace belay::views {
namespace {

constexpr char appearanceKey[] = "appearance";
constexpr const char* appearanceNames[] = {"system", "light", "dark"};
constexpr const char* toneNames[] = {"neutral", "accent", "good", "warning", "danger"};
constexpr const char* lookNames[] = {"plain",  "primary", "flat",    "link",  "chip", "card",    "bare", "muted",
                                     "strong", "title",   "caption", "badge", "pill", "surface", "rule"};

const Colors* current = nullptr;
const SystemScheme* systemScheme = nullptr;

QPalette paletteOf(const Colors& c)
{
    QPalette palette(c.surface, c.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, c.text);
        palette.setColor(QPalette::Disabled, role, c.muted);
    }
    palette.setColor(QPalette::Base, c.surface);
    palette.setColor(QPalette::AlternateBase, c.window);
    palette.setColor(QPalette::ToolTipBase, c.surface);
    palette.setColor(QPalette::Highlight, c.selection);
    palette.setColor(QPalette::PlaceholderText, c.muted);
    palette.setColor(QPalette::Link, c.accent);
    palette.setColor(QPalette::Mid, c.border);
    return palette;
}

QString readResource(const QString& path)
{
    QFile file(path);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

QString styleSheetOf(const Colors& c)
{
    QString sheet = readResource(":/theme/style.qss");
    const QString toneRules = readResource(":/theme/tone.qss");
    for (size_t i = 0; i < std::size(toneNames); ++i) {
        sheet += QString(toneRules)
                     .replace("@tone", toneNames[i])
                     .replace("@foreground", c.tones[i].foreground.name())
                     .replace("@background", c.tones[i].background.name());
    }
    const std::pair<const char*, QColor> roles[] = {
        {"@window", c.window},       {"@surface", c.surface},
        {"@border", c.border},       {"@text", c.text},
        {"@muted", c.muted},         {"@accent", c.accent},
        {"@onAccent", c.onAccent},   {"@pressed", c.accent.darker(112)},
        {"@selection", c.selection}, {"@edge", c.isDark ? c.border.lighter(150) : c.border.darker(118)},
        {"@hover", c.hover},         {"@danger", c.tone(Tone::Danger).foreground}};
    for (const auto& [name, color] : roles)
        sheet.replace(name, color.name());
    const auto size = [](TextStyle style) { return QString::number(font(style).pointSizeF()) + "pt"; };
    return sheet.replace("@scheme", c.isDark ? "dark" : "light")
        .replace("@titleSize", size(TextStyle::Title))
        .replace("@smallSize", size(TextStyle::Small))
        .replace("@badgeSize", size(TextStyle::Badge));
}

void apply()
{
    const Appearance chosen = appearance();
    const bool isDark =
        chosen == Appearance::System ? systemScheme && systemScheme->isDark() : chosen == Appearance::Dark;
    const Colors* wanted = isDark ? &darkColors() : &lightColors();
    if (std::exchange(current, wanted) == wanted)
        return;
    QApplication::setPalette(paletteOf(*wanted));
    qApp->setStyleSheet(styleSheetOf(*wanted));
}

void setStyleProperty(QWidget* widget, const char* name, const QString& value)
{
    if (widget->property(name) == value)
        return;
    widget->setProperty(name, value);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        QEvent restyled(QEvent::StyleChange);
        QApplication::sendEvent(widget, &restyled);
    }
}

} // namespace

void installTheme()
{
    systemScheme = new SystemScheme(qApp);
    QObject::connect(systemScheme, &SystemScheme::changed, apply);
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(QIcon(":/theme/belay.svg"));
    QFont body = QApplication::font();
    body.setFamilies({"Inter", body.family()});
    body.setPointSizeF(std::max(body.pointSizeF(), 9.75));
    body.setHintingPreference(QFont::PreferVerticalHinting);
    QApplication::setFont(body);
    apply();
}

Appearance appearance()
{
    const QString name = QSettings().value(appearanceKey).toString();
    const auto* found = std::ranges::find_if(appearanceNames, [&](const char* known) { return name == known; });
    return found == std::end(appearanceNames) ? Appearance::System : static_cast<Appearance>(found - appearanceNames);
}

void setAppearance(Appearance appearance)
{
    QSettings().setValue(appearanceKey, appearanceNames[static_cast<int>(appearance)]);
    apply();
}

const Colors& colors()
{
    return current ? *current : lightColors();
}

QFont font(TextStyle style)
{
    // In the order of `TextStyle`, as a share of the body's size.
    constexpr double scales[] = {1, 1, 17.0 / 13, 12.0 / 13, 11.0 / 13, 12.0 / 13};
    QFont styled =
        style == TextStyle::Mono ? QFontDatabase::systemFont(QFontDatabase::FixedFont) : QApplication::font();
    styled.setPointSizeF(QApplication::font().pointSizeF() * scales[static_cast<int>(style)]);
    if (style == TextStyle::Strong || style == TextStyle::Title || style == TextStyle::Badge)
        styled.setWeight(QFont::DemiBold);
    return styled;
}

void setLook(QWidget* widget, Look look)
{
    setStyleProperty(widget, "look", lookNames[static_cast<int>(look)]);
}

void setTone(QWidget* widget, Tone tone)
{
    setStyleProperty(widget, "tone", toneNames[static_cast<int>(tone)]);
}

} // namespace belay::views

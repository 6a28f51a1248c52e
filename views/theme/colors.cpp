#include "views/theme/colors.h"

namespace belay::views {

const Colors& lightColors()
{
    static const Colors light{.isDark = false,
                              .window = 0xf5f6f8,
                              .surface = 0xffffff,
                              .border = 0xdfe3e9,
                              .text = 0x181c25,
                              .muted = 0x5d6779,
                              .accent = 0x2156d4,
                              .onAccent = 0xffffff,
                              .selection = 0xe8effe,
                              .hover = 0xf0f2f6,
                              .tones = {{0x566072, 0xe6e9ee},
                                        {0x2156d4, 0xe2ebfe},
                                        {0x157542, 0xe3f5ea},
                                        {0x965600, 0xfff3dc},
                                        {0xc0271f, 0xfde9e7}}};
    return light;
}

const Colors& darkColors()
{
    static const Colors dark{.isDark = true,
                             .window = 0x14171c,
                             .surface = 0x1c2027,
                             .border = 0x2e343f,
                             .text = 0xe7eaf0,
                             .muted = 0x98a1b2,
                             .accent = 0x6f9cff,
                             .onAccent = 0x10141b,
                             .selection = 0x222f4d,
                             .hover = 0x242932,
                             .tones = {{0xa5aebd, 0x2e343f},
                                       {0x7fa7ff, 0x24355c},
                                       {0x56cc8a, 0x173325},
                                       {0xf0ac47, 0x392c13},
                                       {0xff8076, 0x42201f}}};
    return dark;
}

} // namespace belay::views

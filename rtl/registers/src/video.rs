//! The video page: a double-buffered scene and the art it is drawn with.

crate::page! {
    "Video" @ crate::PAGE_BYTES,
    "To show a change: write it, write `SWAP`, and wait for `SWAP_PENDING` to clear before writing more. `POINTS` and `TEXT` have two banks. Writes go to the hidden one, and a swap exchanges the two and copies nothing, so **write each change to them again after the swap**, or it vanishes at the next. `BOARD` to `SPRITE` keep their values and are written once. Art (`PALETTE` and the windows after `TEXT`) has one copy and changes at once. A mask word is eight pixels of three bits, leftmost lowest.";

    SWAP @ 0x00 [1] ReadWrite "Any write asks for the written scene to be shown, from the next vertical blanking." {
        SWAP_PENDING @ 0 [1] "The request has not been served yet.",
        SWAP_FRAMES @ 16 [16] "Frames begun, modulo 65,536.",
    }
    BOARD @ 0x20 [1] Write "The grid." {
        BOARD_SIZE @ 0 [5] "Points a side, up to 20; 0 hides the grid.",
        BOARD_PITCH @ 8 [7] "Pixels from one point to the next, 8 to 64.",
        BOARD_LABEL_ADVANCE @ 16 [4] "Pixels from one character of a label to the next, up to 8.",
    }
    COLUMNS @ 0x24 [1] Write "Where the board lies across the screen." {
        AXIS_ORIGIN @ 0 [10] "The first pixel of the first tile.",
        AXIS_STRIP @ 16 [10] "The first pixel of the 16-pixel strip of coordinates.",
    }
    ROWS @ 0x28 [1] Write "Where the board lies down the screen; fields as in `COLUMNS`." {}
    SURFACE_X @ 0x2C [1] Write "The columns that the board's surface covers." {
        SPAN_START @ 0 [10] "The first pixel.",
        SPAN_END @ 16 [10] "The pixel after the last.",
    }
    SURFACE_Y @ 0x30 [1] Write "The lines that the surface covers; fields as in `SURFACE_X`." {}
    BORDER_X @ 0x34 [1] Write "The columns that the surface and its border cover; fields as in `SURFACE_X`." {}
    BORDER_Y @ 0x38 [1] Write "The lines that the surface and its border cover; fields as in `SURFACE_X`." {}
    CURSOR @ 0x3C [1] Write "The cursor." {
        CURSOR_COLUMN @ 0 [5] "Its column.",
        CURSOR_ROW @ 8 [5] "Its row, from the top.",
        CURSOR_INK @ 16 [5] "Its colour; 0 hides it.",
    }
    LINE_START @ 0x40 [1] Write "Where the winning line starts." {
        PLACE_X @ 0 [10] "The pixel column.",
        PLACE_Y @ 10 [10] "The pixel line.",
    }
    LINE @ 0x44 [1] Write "The winning line." {
        LINE_LENGTH @ 0 [10] "Pixel steps from its start to its end.",
        LINE_DIRECTION @ 12 [2] "0 right, 1 down, 2 right and down, 3 right and up.",
        LINE_INK @ 16 [5] "Its colour; 0 hides it.",
    }
    SPRITE @ 0x48 [1] Write "The movable sprite. Its top left corner is as in `LINE_START`, modulo 1,024." {
        SPRITE_RAMP @ 20 [2] "The quarter of the palette that its shades index.",
        SPRITE_OPACITY @ 24 [5] "Sixteenths, 0 to 16.",
    }
    PALETTE @ 0x400 [256] Write "32 inks, 16 tints, the grid, the lit and the shaded border, 13 spare, then ramps: 32 backdrop, 32 surface, 64 black stone, 64 white stone." {
        COLOUR_RGB @ 0 [24] "Red highest, blue lowest.",
        COLOUR_OPACITY @ 24 [5] "Sixteenths, 0 to 16.",
    }
    POINTS @ 0x800 [441] Write "Word 21 × row + column, rows from the top. Row 20 and column 20 are the strips of coordinates." {
        POINT_STONE @ 0 [1] "A stone lies here.",
        POINT_WHITE @ 1 [1] "It is white.",
        POINT_FAINT @ 2 [1] "It is half transparent.",
        POINT_MARK @ 3 [4] "The mark; 0 is none.",
        POINT_TINT @ 7 [4] "The tint; 0 is none.",
        POINT_INK @ 11 [5] "The colour of the mark and the label.",
        POINT_LABEL @ 16 [15] "Three label characters of five bits, first lowest; 0 ends the label.",
    }
    TEXT @ 0x4000 [2400] Write "Word 80 × row + column: cells of 8 × 16 pixels." {
        CELL_GLYPH @ 0 [9] "The glyph.",
        CELL_INK @ 9 [5] "Its colour.",
        CELL_PAPER @ 14 [5] "The colour behind it.",
    }
    GLYPHS @ 0x8000 [8192] Write "512 masks of 8 × 16." {}
    TILE @ 0x10000 [2048] Write "The 64 × 64 picture of a point, centred on pixel 32, 32. Two pixels a word, the left in the low half." {
        TEXEL_SHADE @ 0 [6] "The stone's place in its ramp.",
        TEXEL_COVER @ 6 [4] "How much of the pixel the stone covers.",
        TEXEL_CURSOR @ 10 [3] "How much the cursor covers.",
        TEXEL_TINT @ 13 [3] "How much the tint covers.",
    }
    SPRITE_PIXELS @ 0x12000 [2048] Write "The 64 × 64 sprite: shade and cover as in `TILE`." {}
    MARKS @ 0x14000 [2048] Write "16 masks of 32 × 32, centred on pixel 16, 16." {}
    LABEL_FONT @ 0x16000 [512] Write "32 masks of 8 × 16: none, `0` to `9`, `A` to `T`, `-`." {}
    GRAIN @ 0x16800 [512] Write "The surface's colour at x, y is the top five bits of `ACROSS[x mod 512] + ALONG[y]`, modulo 256." {
        GRAIN_ACROSS @ 0 [8] "The phase of this column.",
        GRAIN_ALONG @ 8 [8] "The phase of this line.",
    }
    LINE_PROFILE @ 0x17000 [256] Write "Two masks of 32 × 32, for straight and for diagonal lines: cover by distance from the line (across) and beyond its end (down)." {}
}

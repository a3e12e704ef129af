// The top level of the small design on the DE1-SoC: gomoku_game at the board's pins.

module gomoku_de1_soc (
    input  wire       CLOCK_50,

    output wire       VGA_CLK,
    output wire       VGA_HS,
    output wire       VGA_VS,
    output wire       VGA_BLANK_N,
    output wire       VGA_SYNC_N,
    output wire [7:0] VGA_R,
    output wire [7:0] VGA_G,
    output wire [7:0] VGA_B,

    input  wire [3:0] KEY,
    input  wire [9:0] SW,
    output wire [9:0] LEDR,
    output wire [6:0] HEX0,
    output wire [6:0] HEX1,
    output wire [6:0] HEX2,
    output wire [6:0] HEX3,
    output wire [6:0] HEX4,
    output wire [6:0] HEX5
);
    gomoku_game game (
        .clock(CLOCK_50), .key_n(KEY), .sw(SW), .ledr(LEDR),
        .hex_0(HEX0), .hex_1(HEX1), .hex_2(HEX2), .hex_3(HEX3), .hex_4(HEX4), .hex_5(HEX5),
        .vga_clk(VGA_CLK), .vga_hs(VGA_HS), .vga_vs(VGA_VS),
        .vga_blank_n(VGA_BLANK_N), .vga_sync_n(VGA_SYNC_N),
        .vga_r(VGA_R), .vga_g(VGA_G), .vga_b(VGA_B)
    );
endmodule

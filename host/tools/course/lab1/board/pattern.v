// A test picture for the timing: colour ramps in a white frame. SW0 changes the blue.
module pattern (
    input  wire       CLOCK_50,
    input  wire [9:0] SW,
    output wire       VGA_CLK, VGA_HS, VGA_VS, VGA_BLANK_N, VGA_SYNC_N,
    output wire [7:0] VGA_R, VGA_G, VGA_B
);
    wire [9:0] x, y;
    wire       hsync, vsync;

    timing timing (
        .clock(CLOCK_50), .reset(1'b0), .end_line(1'b0), .may_swap(), .new_frame(),
        .beam({VGA_CLK, vsync, hsync, VGA_BLANK_N, y, x})
    );

    assign {VGA_HS, VGA_VS, VGA_SYNC_N} = {!hsync, !vsync, 1'b0};
    assign {VGA_R, VGA_G, VGA_B} =
        x < 2 || x > 637 || y < 2 || y > 477 ? 24'hffffff : {x[7:0], y[7:0], {8{SW[0]}}};
endmodule

// The sync counters stay in range, and the picture and the pulses keep to their places, whatever
// the inputs do.
module beam (input clock, input reset, input end_line);
    wire [9:0] x, y;
    wire visible, hsync, vsync, last_cycle;

    gomoku_core_timing timing (
        .clock(clock), .reset(reset), .end_line(end_line),
        .beam({last_cycle, vsync, hsync, visible, y, x})
    );

    always @* begin
        assert (x < 800 && y < 525);
        assert (!visible || (x < 640 && y < 480));
        assert (hsync == (x >= 656 && x < 752));
        assert (vsync == (y >= 490 && y < 492));
    end
endmodule

module bench;
    `include "marks.vh"

    reg        reset = 0, enable = 0;
    wire [9:0] position;
    wire       visible, sync, at_last;
    sync_counter #(.PORCH_START(10'd5), .SYNC_START(10'd7), .SYNC_END(10'd9), .LAST(10'd11)) counter (
        .clock(clock), .reset(reset), .enable(enable),
        .position(position), .visible(visible), .sync(sync), .at_last(at_last)
    );

    reg        beam_reset = 0, end_line = 0;
    wire [9:0] x, y;
    wire       shown, hsync, vsync, last_cycle, may_swap, new_frame;
    timing timing (
        .clock(clock), .reset(beam_reset), .end_line(end_line), .may_swap(may_swap), .new_frame(new_frame),
        .beam({last_cycle, vsync, hsync, shown, y, x})
    );

    reg [9:0] earlier, wanted, next_x, next_y;
    reg       was_last;
    integer   frames = 0;

    initial begin
        #1 `CHECK(0, position == 0, ("position starts at %0d, not 0", position))
        while (cycle < 200 && !failed[0]) begin
            enable = random(4) != 0;
            reset = cycle > 100 && random(8) == 0;
            #1 `CHECK(2, {visible, sync, at_last} == {position < 5, position == 7 || position == 8, position == 11},
                ("with PORCH_START 5, SYNC_START 7, SYNC_END 9 and LAST 11, position %0d has visible %b, sync %b and at_last %b, not %b, %b and %b",
                 position, visible, sync, at_last, position < 5, position == 7 || position == 8, position == 11))
            if (position == 3 && !reset) begin
                earlier = position;
                reset = 1;
                #1 reset = 0;
                #1 `CHECK(1, position == earlier, ("a reset between two clock edges changed position, but it is synchronous"))
            end
            earlier = position;
            wanted = !enable ? earlier : earlier == 11 ? 10'd0 : earlier + 10'd1;
            tick;
            if (reset) begin
                `CHECK(1, position == 0, ("after reset with enable %b, position is %0d, not 0", enable, position))
            end else begin
                `CHECK(0, position == wanted,
                    ("with LAST 11 and enable %b, position went from %0d to %0d, not %0d", enable, earlier, position, wanted))
            end
        end
        {reset, enable} = 0;

        if (failed[0]) failed[3] = ^{x, y} === 1'bx;
        while (cycle < 841000 && !failed[3]) begin
            {was_last, next_x, next_y} = {last_cycle, x, y};
            if (last_cycle) next_x = x == 799 ? 10'd0 : x + 10'd1;
            if (last_cycle && x == 799) next_y = y == 524 ? 10'd0 : y + 10'd1;
            tick;
            `CHECK(3, last_cycle != was_last, ("last_cycle stays %b, but a pixel lasts two cycles", last_cycle))
            `CHECK(3, x == next_x && y == next_y,
                ("the beam is at x %0d, y %0d, and should be at x %0d, y %0d. It moves after each last_cycle", x, y, next_x, next_y))
            `CHECK(4, shown == (x < 640 && y < 480), ("visible is %b at x %0d, y %0d", shown, x, y))
            `CHECK(4, hsync == (x >= 656 && x < 752), ("hsync is %b at x %0d, but it is high just from 656 to 751", hsync, x))
            `CHECK(4, vsync == (y == 490 || y == 491), ("vsync is %b at y %0d, but it is high just on lines 490 and 491", vsync, y))
            if (x == 400)
                `CHECK(5, may_swap == (y >= 480 && y != 524), ("may_swap is %b on line %0d, but it is high just from 480 to 523", may_swap, y))
            if (new_frame !== 0) begin
                frames = frames + 1;
                `CHECK(5, frames == 1 && (x == 799 && y == 524 || x == 0 && y == 0),
                    ("new_frame is %b at x %0d, y %0d, but it is high for one cycle, as the frame wraps round", new_frame, x, y))
            end
        end

        if (!failed[3]) begin
            `CHECK(5, frames == 1, ("new_frame was never high"))
            earlier = y;
            end_line = 1;
            tick;
            `CHECK(3, y == earlier, ("the beam moved at the same edge as the counters, but its register makes it a cycle later"))
            end_line = 0;
            repeat (2) tick;
            `CHECK(5, x < 2 && y == earlier + 10'd1, ("after end_line on line %0d the beam is at x %0d, y %0d", earlier, x, y))
            beam_reset = 1;
            #1 `CHECK(5, y != 0, ("reset moved the beam before a clock edge, but it is synchronous"))
            repeat (5) tick;
            `CHECK(5, {x, y, shown} == 0, ("in reset the beam has x %0d, y %0d and visible %b, which should all be 0", x, y, shown))
        end

        mark(0, 0, 2, "the counter steps and wraps");
        mark(1, 1, 1, "its reset");
        mark(2, 1, 2, "its decoded outputs");
        mark(3, 0, 2, "the beam's position");
        mark(4, 8, 2, "the beam's blanking and syncs");
        mark(5, 8, 1, "may_swap, new_frame, reset and end_line");
        finish(1);
    end
endmodule

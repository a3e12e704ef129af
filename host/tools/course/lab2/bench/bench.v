module bench;
    `include "marks.vh"

    reg  [7:0] under = 0, over = 0;
    reg  [4:0] alpha = 0;
    wire [7:0] result;
    interpolator interpolator (.clock(clock), .under(under), .over(over), .alpha(alpha), .result(result));

    reg  [23:0] layer = 0, picture = 0;
    reg  [4:0]  opacity = 0, coverage = 0;
    wire [23:0] blended;
    compositor compositor (
        .clock(clock), .over(layer), .opacity(opacity), .coverage(coverage), .under(picture), .blended(blended)
    );

    function [7:0] mix(input integer below, input integer above, input integer share);
        mix = (below * (16 - share) + above * share) / 16;
    endfunction

    function [23:0] blend(input [23:0] below, input [23:0] above, input integer share);
        blend = {mix(below[23:16], above[23:16], share), mix(below[15:8], above[15:8], share), mix(below[7:0], above[7:0], share)};
    endfunction

    // What each of the last three cycles' inputs should give.
    reg [23:0] due [1:3];
    reg [23:0] next_picture = 0;
    integer    trial, latency;

    task pick_channel;
        begin
            under = random(256);
            over = random(256);
            alpha = random(17);
        end
    endtask

    task pick_pixel;
        begin
            layer = random(1 << 24);
            next_picture = random(1 << 24);
            opacity = random(3) == 0 ? 16 : random(17);
            coverage = random(3) == 0 ? 16 : random(17);
        end
    endtask

    initial begin
        for (trial = 0; trial < 300; trial = trial + 1) begin
            pick_channel;
            pick_pixel;
            picture = next_picture;
            repeat (6) tick;
            `CHECK(0, result == mix(under, over, alpha),
                ("under %0d, over %0d and alpha %0d, held steady, give %0d, not %0d. Are your products wide enough?", under, over, alpha, result, mix(under, over, alpha)))
            if (!failed[0])
                `CHECK(2, blended == blend(picture, layer, coverage * opacity / 16),
                    ("under %h, over %h, coverage %0d and opacity %0d, held steady, give %h, not %h. Alpha should be %0d",
                     picture, layer, coverage, opacity, blended, blend(picture, layer, coverage * opacity / 16), coverage * opacity / 16))
        end

        if (!failed[0]) begin
            {under, over, layer, picture} = 0;
            repeat (6) tick;
            {under, over} = 16'hffff;
            #1 for (latency = 0; latency < 6 && result !== 8'hff; latency = latency + 1) tick;
            `CHECK(1, latency == 2, ("the interpolator's result comes after %0d cycles, not 2", latency))
        end
        for (trial = 0; trial < 300 && !failed[0]; trial = trial + 1) begin
            pick_channel;
            #1 if (trial >= 2)
                `CHECK(1, result == due[2][7:0],
                    ("with new inputs in every cycle, result is %0d, not %0d. Have under, over and alpha passed as many registers where they meet?",
                     result, due[2][7:0]))
            due[2] = due[1];
            due[1] = {16'd0, mix(under, over, alpha)};
            tick;
        end

        for (trial = 0; trial < 400 && failed[2:0] == 0; trial = trial + 1) begin
            picture = next_picture;
            pick_pixel;
            if (trial >= 300) {coverage, layer, opacity} = {5'd0, 29'bx};
            #1 if (trial >= 303) begin
                `CHECK(4, blended === due[3],
                    ("with coverage 0 and over and opacity unknown, blended is %h, not under, %h. Pass on 0 for both the colour and alpha", blended, due[3]))
            end else if (trial >= 3) begin
                `CHECK(3, blended == due[3],
                    ("with a new pixel in every cycle, blended is %h, not %h. Over, opacity and coverage pass three registers, and under two",
                     blended, due[3]))
            end
            due[3] = due[2];
            due[2] = due[1];
            due[1] = trial >= 300 ? next_picture : blend(next_picture, layer, coverage * opacity / 16);
            tick;
        end

        mark(0, 0, 3, "the interpolator's arithmetic");
        mark(1, 1, 2, "the interpolator's pipeline");
        mark(2, 1, 2, "the compositor's arithmetic");
        mark(3, 7, 2, "the compositor's pipeline");
        mark(4, 7, 1, "an unknown colour stays out");
        finish(2);
    end
endmodule

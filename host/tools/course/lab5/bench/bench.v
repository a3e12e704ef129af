module bench;
    `include "marks.vh"

    reg         enable = 1;
    reg  [7:0]  own = 0, foe = 0;
    wire [23:0] worth, sum;
    window_scorer window (.own(own[3:0]), .foe(foe[3:0]), .score(worth));
    line_scorer line (.clock(clock), .enable(enable), .own(own), .foe(foe), .score(sum));

    reg         clear = 0;
    reg  [31:0] offer = 0;
    reg  [2:0]  rank = 0;
    wire [31:0] ranked;
    ranking ranking (.clock(clock), .clear(clear), .offer(offer), .rank(rank), .ranked(ranked));

    reg         write = 0, start = 0, for_white = 0;
    reg  [7:0]  point = 0;
    reg  [1:0]  content = 0;
    wire        done;
    wire [31:0] best;
    move_scorer scorer (
        .clock(clock), .write(write), .point(point), .content(content), .start(start), .for_white(for_white),
        .busy(), .done(done), .rank(rank), .ranked(best)
    );

    localparam [5*24-1:0] ATTACK = {@ATTACK_WORDS@};
    localparam [4*24-1:0] DEFENCE = {@DEFENCE_WORDS@};

    function [23:0] window_worth(input [3:0] mine, input [3:0] theirs);
        integer stones, at;
        begin
            stones = 0;
            for (at = 0; at < 4; at = at + 1) if (mine[at] || theirs[at]) stones = stones + 1;
            window_worth = theirs == 0 ? ATTACK[24 * (4 - stones) +: 24] : mine == 0 ? DEFENCE[24 * (4 - stones) +: 24] : 24'd0;
        end
    endfunction

    // Each position is 256 points, whether white is to move, and its eight best moves.
    localparam POSITIONS = 6, WORDS = 265;
    reg [31:0] positions [0:POSITIONS * WORDS - 1];
    reg [31:0] kept [0:8];
    reg [31:0] wanted;
    reg [23:0] due;
    integer    trial, i, check;

    initial begin
        // In a random order, so that a latch keeps a wrong value.
        for (trial = 0; trial < 3000; trial = trial + 1) begin
            own = random(16);
            foe = trial % 2 == 0 ? 0 : random(16);
            if (trial % 4 == 0) {own, foe} = {foe, own};
            check = own != 0 && foe != 0 ? 1 : 0;
            #1 `CHECK(check, worth == window_worth(own[3:0], foe[3:0]),
                ("own %b and foe %b are worth %0d, not %0d", own[3:0], foe[3:0], worth, window_worth(own[3:0], foe[3:0])))
        end

        for (trial = 0; trial < 500 && failed[1:0] == 0; trial = trial + 1) begin
            own = random(256) & random(256) | (trial % 5 == 0 ? random(256) : 0);
            foe = random(256) & random(256) & random(256);
            if (trial % 2 == 0) {own, foe} = {foe, own};
            #1 if (trial > 0) `CHECK(2, sum == due, ("the line's score changed to %0d before the clock's edge, but it comes from a register", sum))
            enable = trial < 400 || random(2) == 0;
            if (enable) due = 0;
            for (i = 0; i < 5 && enable; i = i + 1) due = due + window_worth(own[i +: 4], foe[i +: 4]);
            tick;
            `CHECK(2, sum == due, ("a cycle after own %b, foe %b and enable %b, the line's score is %0d, not %0d", own, foe, enable, sum, due))
        end

        // First scores that all differ, then few scores, and then with clearing too.
        for (i = 0; i < 9; i = i + 1) kept[i] = 0;
        for (trial = 0; trial < 300 && failed[5:3] == 0; trial = trial + 1) begin
            check = 3 + trial / 100;
            offer[7:0] = random(256);
            offer[31:8] = check == 3 ? 100 * (random(1000) + 10 * trial) + trial : check == 4 ? (1 << 23) + trial / 4 + random(3) : random(4);
            clear = check == 5 && (trial == 200 || random(12) == 0);
            kept[8] = offer;
            for (i = 8; i > 0; i = i - 1)
                if (kept[i][31:8] > kept[i - 1][31:8]) {kept[i], kept[i - 1]} = {kept[i - 1], kept[i]};
            for (i = 0; i < 8 && clear; i = i + 1) kept[i] = 0;
            tick;
            for (i = 0; i < 8; i = i + 1) begin
                rank = i;
                #1 `CHECK(check, ranked == kept[i],
                    ("after an offer of point %0d with score %0d and clear %b, rank %0d has point %0d with score %0d, not point %0d with score %0d%0s",
                     offer[7:0], offer[31:8], clear, i, ranked[7:0], ranked[31:8], kept[i][7:0], kept[i][31:8],
                     ranked[31:8] != kept[i][31:8] ? "" : kept[i] == 0 ? ". An empty rank is all zeros" : ". Of equal scores the earlier stays ahead"))
            end
        end

        $readmemh("bench/positions.hex", positions);
        for (trial = 0; trial < POSITIONS && failed == 0; trial = trial + 1) begin
            for (i = 0; i < 256; i = i + 1) begin
                {write, point, content} = {1'b1, i[7:0], positions[trial * WORDS + i][1:0]};
                tick;
            end
            {write, start, for_white} = {2'b01, positions[trial * WORDS + 256][0]};
            tick;
            start = 0;
            while (!done) tick;
            for (i = 0; i < 8; i = i + 1) begin
                rank = i;
                wanted = positions[trial * WORDS + 257 + i];
                #1 `CHECK(6, best == wanted,
                    ("in position %0d of bench/positions.hex, rank %0d has point %0d with score %0d, not point %0d with score %0d",
                     trial + 1, i, best[7:0], best[31:8], wanted[7:0], wanted[31:8]))
            end
        end

        mark(0, 0, 2, "windows of one colour");
        mark(1, 1, 1, "windows of both");
        mark(2, 3, 2, "a line");
        mark(3, 0, 2, "the ranking's order");
        mark(4, 8, 1, "its ties");
        mark(5, 24, 1, "its clearing");
        mark(6, 63, 1, "whole positions");
        finish(5);
    end
endmodule

module bench;
    `include "marks.vh"

    reg  [1:0] board [0:255];
    reg        start = 0;
    reg  [7:0] point = 0;
    reg  [1:0] content = 0;
    wire [7:0] address, first;
    wire [1:0] direction;
    wire       done, found, white;
    five_detector detector (
        .clock(clock), .start(start), .point(point), .address(address), .content(content),
        .done(done), .five({direction, first, white, found})
    );
    always @(posedge clock) content <= board[address];

    integer trial, i, row, column, way, length, origin, waited;
    reg [1:0]  stone;
    reg [7:0]  addresses [0:199];
    reg [15:0] failed_earlier;
    // The run that should be found. A direction of -1 is none.
    integer wanted_way, wanted_first;

    function integer down(input integer of);
        down = of == 0 ? 0 : of == 3 ? -1 : 1;
    endfunction

    // The point so many steps from (row, column), or -1 if that is off the board.
    function integer along(input integer of, input integer steps);
        integer r, c;
        begin
            r = row + steps * down(of);
            c = column + (of == 1 ? 0 : steps);
            along = r < 0 || r > 14 || c < 0 || c > 14 ? -1 : 16 * r + c;
        end
    endfunction

    function holds(input integer at);
        holds = at >= 0 && board[at] == stone;
    endfunction

    task put(input integer at, input [1:0] what);
        if (at >= 0) board[at] = what;
    endtask

    task empty_board;
        for (i = 0; i < 256; i = i + 1) board[i] = 0;
    endtask

    // Lays `length` stones through (row, column), which is any one of them.
    task lay;
        integer back;
        begin
            back = random(length);
            for (i = 0; i < length; i = i + 1) put(along(way, i - back), stone);
        end
    endtask

    task draw;
        begin
            $display("  The search was for point %0d (row %0d, column %0d), in brackets. X is black:", origin, row, column);
            for (i = 0; i < 240; i = i + 1) begin
                $write("%s%s", i == origin ? "[" : i == origin + 1 ? "]" : " ", i % 16 == 15 ? " " : board[i] == 1 ? "X" : board[i] == 3 ? "O" : ".");
                if (i % 16 == 15) $display;
            end
            $write("  From the cycle of start, address was:");
            for (i = 0; i < waited && i < 30; i = i + 1) $write(" %0d", addresses[i]);
            $display("%0s. Each one's content comes a cycle later.", waited > 30 ? " and more" : "");
        end
    endtask

    // Searches from (row, column). A wrong verdict fails check `verdict`, and a wrong run check `detail`.
    task search(input integer verdict, input integer detail);
        integer each, back, on;
        begin
            origin = along(0, 0);
            wanted_way = -1;
            for (each = 3; each >= 0 && board[origin] != 0; each = each - 1) begin
                for (back = 0; holds(along(each, -back - 1)); back = back + 1) begin end
                for (on = 0; holds(along(each, on + 1)); on = on + 1) begin end
                if (back + on >= 4) {wanted_way, wanted_first} = {each, along(each, -back)};
            end
            failed_earlier = failed;
            {start, point} = {1'b1, origin[7:0]};
            #1 addresses[0] = address;
            tick;
            for (waited = 1; waited < 200 && done === 0; waited = waited + 1) begin
                start = random(2) == 0;
                point = random(256);
                #1 addresses[waited] = address;
                tick;
            end
            #1 `CHECK(0, done, ("done is %b, %0d cycles after start. Does every state lead back to the first?", done, waited))
            if (!failed[0]) begin
                `CHECK(verdict, found == (wanted_way >= 0), ("found is %b, but the point is in %0s", found, wanted_way >= 0 ? "a five" : "no five"))
                if (found && wanted_way >= 0)
                    `CHECK(detail, white == stone[1] && first == wanted_first && direction == wanted_way,
                        ("the run has white %b, first %0d and direction %0d, not %b, %0d and %0d", white, first, direction, stone[1], wanted_first, wanted_way))
            end
            if (failed != failed_earlier && failed_earlier == 0) draw;
            tick;
            #1 `CHECK(0, !done, ("done is still high, with start %b, but it lasts one cycle", start))
            start = 0;
            repeat (random(2)) tick;
        end
    endtask

    initial begin
        for (trial = 0; trial < 700 && !failed[0]; trial = trial + 1) begin
            empty_board;
            way = trial % 4;
            stone = {random(2) == 0, 1'b1};
            row = 4 + random(7);
            column = 4 + random(7);
            length = 5;
            if (trial < 100) begin
                lay;
                search(1, 2);
            end else if (trial < 300 && !failed[1]) begin
                // A five with one point empty or the other colour's, which may be the point itself.
                for (i = -2; i <= 2; i = i + 1) put(along(way, i), stone);
                i = random(5) - 2;
                put(along(way, i), random(2) == 0 ? 2'd0 : stone ^ 2'd2);
                if (i == 0) stone = stone ^ 2'd2;
                way = (way + 1) % 4;
                length = 1 + random(4);
                if (board[along(0, 0)] != 0) lay;
                search(3, 3);
                // An empty point beside four.
                empty_board;
                for (i = 1; i <= 4; i = i + 1) put(along(way, trial % 8 < 4 ? i : -i), stone);
                search(3, 3);
            end else if (trial < 500 && !failed[1]) begin
                // At an edge, with stones on the far side of the board for a walk that wraps round.
                if (random(2) == 0) row = 14 * random(2); else column = 14 * random(2);
                if (random(4) == 0) {row, column} = {32'd14 * random(2), 32'd14 * random(2)};
                for (i = 0; i < 240; i = i + 1)
                    if (i % 16 != 15 && (i / 16 - row > 9 || row - i / 16 > 9 || i % 16 - column > 9 || column - i % 16 > 9)) board[i] = stone;
                lay;
                search(4, 4);
            end else if (!failed[1]) begin
                length = 5 + random(5);
                lay;
                way = random(4);
                lay;
                search(5, 5);
            end
        end

        mark(0, 0, 1, "the handshake");
        mark(1, 1, 3, "fives in every direction");
        mark(2, 3, 2, "their colour, first stone and direction");
        mark(3, 3, 2, "no five where there is none");
        mark(4, 3, 1, "the edges");
        mark(5, 3, 1, "long runs, and two at once");
        finish(3);
    end
endmodule

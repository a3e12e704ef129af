module bench;
    `include "marks.vh"

    localparam IDENTITY = 0, START = 1, STATUS = 2, INTERRUPT = 3, MOVES = 8, POINTS = 256;

    reg         reset = 0, avs_read = 0, avs_write = 0, busy = 0, done = 0;
    reg  [14:0] avs_address = 0;
    reg  [31:0] avs_writedata = 0;
    wire [31:0] avs_readdata;
    wire [7:0]  point;
    wire [2:0]  rank;
    wire [1:0]  content;
    wire        avs_waitrequest, irq, write, start, for_white;
    reg  [31:0] moves [0:7];
    scorer_slave slave (
        .clock(clock), .reset(reset), .avs_address(avs_address), .avs_read(avs_read), .avs_write(avs_write),
        .avs_writedata(avs_writedata), .avs_readdata(avs_readdata), .avs_waitrequest(avs_waitrequest),
        .irq(irq), .write(write), .point(point), .content(content), .start(start), .for_white(for_white),
        .busy(busy), .done(done), .rank(rank), .ranked(moves[rank])
    );

    // What the scorer would have taken.
    integer   writes = 0, starts = 0;
    reg [1:0] board [0:255];
    reg       started_for;

    reg [31:0] got, word;
    reg [1:0]  written [0:255];
    integer    i, waits, at;

    task step;
        begin
            #1 if (write !== 0) begin
                writes = writes + 1;
                board[point] = content;
            end
            if (start !== 0) {starts, started_for} = {starts + 32'd1, for_white};
            tick;
        end
    endtask

    task transfer(input is_write, input integer address, input [31:0] data);
        begin
            {avs_write, avs_read, avs_address, avs_writedata} = {is_write, !is_write, address[14:0], data};
            #1 for (waits = 0; waits < 8 && avs_waitrequest === 1; waits = waits + 1) step;
            `CHECK(0, !avs_waitrequest,
                ("avs_waitrequest is %b after %0d cycles of a %0s, so the processor would hang", avs_waitrequest, waits, is_write ? "write" : "read"))
            if (avs_waitrequest !== 0) begin
                possible = 10;
                finish(4);
            end
            got = avs_readdata;
            step;
            {avs_write, avs_read} = 0;
        end
    endtask

    // An idle bus still carries an address and data. A slave's outputs may take these cycles to follow.
    task idle;
        repeat (3) step;
    endtask

    task write_word(input integer address, input [31:0] data);
        begin
            transfer(1, address, data);
            idle;
        end
    endtask

    task read_word(input integer address);
        transfer(0, address, 32'hffffffff);
    endtask

    task pulse_done;
        begin
            done = 1;
            step;
            done = 0;
            idle;
        end
    endtask

    task expect_status(input [31:0] wanted, input [8*48-1:0] when);
        begin
            read_word(STATUS);
            `CHECK(4, got == wanted, ("SCORER_STATUS reads %h %0s, not %h", got, when, wanted))
        end
    endtask

    initial begin
        for (i = 0; i < 8; i = i + 1) moves[i] = $random(seed);
        avs_address = 4;
        idle;
        read_word(IDENTITY);
        `CHECK(0, got == 32'h474d5343,
            ("SCORER_IDENTITY reads %h, not 474d5343. The word must be there at the edge where avs_waitrequest is low", got))
        expect_status(0, "at power-on");

        for (i = 0; i < 256; i = i + 1) begin
            word = $random(seed);
            written[i] = word[1:0];
            transfer(1, POINTS + i, word);
            if (random(2) == 0) idle;
        end
        idle;
        `CHECK(1, writes == 256, ("256 writes to SCORER_POINTS made %0d cycles of write, but each makes one", writes))
        for (i = 0; i < 256; i = i + 1)
            `CHECK(1, board[i] == written[i], ("point %0d got content %b, not %b", i, board[i], written[i]))

        starts = 0;
        for (i = 0; i < 4; i = i + 1) begin
            write_word(START, {31'h7fffffff, i[0]});
            `CHECK(2, starts == i + 1,
                ("%0d writes to SCORER_START, which is word 1, made %0d cycles of start", i + 1, starts))
            `CHECK(2, started_for == i[0], ("with start, for_white is %b, but bit 0 was %b", started_for, i[0]))
        end

        for (i = 0; i < 40; i = i + 1) begin
            at = random(8);
            read_word(MOVES + at);
            `CHECK(3, got == moves[at],
                ("SCORER_MOVES for rank %0d, at avs_address %0d, reads %h, not %h%0s", at, MOVES + at, got, moves[at],
                 i == 0 ? ". The address counts words" : ". A read may follow another at once, and needs its own wait states"))
        end

        busy = 1;
        idle;
        expect_status(1, "while busy is high");
        busy = 0;
        pulse_done;
        expect_status(2, "some cycles after done");
        expect_status(2, "the second time");
        write_word(STATUS, 32'hfffffffd);
        expect_status(2, "after writing 0 to bit 1");
        write_word(STATUS, 2);
        expect_status(0, "after writing 1 to bit 1");
        pulse_done;
        write_word(START, 0);
        expect_status(0, "after a write to SCORER_START");

        pulse_done;
        `CHECK(5, !irq, ("irq is %b, though ENABLE was never set", irq))
        write_word(INTERRUPT, 1);
        read_word(INTERRUPT);
        `CHECK(5, got == 1, ("SCORER_INTERRUPT reads %h after writing 1", got))
        `CHECK(5, irq, ("irq is %b while DONE and ENABLE are set. It is a level, not a pulse", irq))
        write_word(STATUS, 2);
        `CHECK(5, !irq, ("irq is %b after DONE is cleared", irq))
        pulse_done;
        write_word(INTERRUPT, 32'hfffffffe);
        `CHECK(5, !irq, ("irq is %b after ENABLE is cleared", irq))
        write_word(INTERRUPT, 1);
        reset = 1;
        #1 reset = 0;
        idle;
        `CHECK(5, irq, ("a reset between two clock edges lowered irq, but it is synchronous"))
        reset = 1;
        step;
        reset = 0;
        idle;
        read_word(STATUS);
        word = got;
        read_word(INTERRUPT);
        `CHECK(5, {word, got} == 0, ("after reset SCORER_STATUS reads %h and SCORER_INTERRUPT %h, not 0", word, got))

        // Each register with each other address bit set.
        pulse_done;
        {writes, starts} = 0;
        for (i = 0; i < 15 * 6 && failed == 0; i = i + 1) begin
            at = (i % 6 == 5 ? POINTS : i % 6 == 4 ? MOVES : i % 6) | 1 << i / 6;
            if (at > 3 && at / 8 != 1 && at / 256 != 1) begin
                write_word(at, 3);
                read_word(at);
                `CHECK(6, got == 0, ("word %0d is no register, but reads %h. Decode the whole address", at, got))
                read_word(STATUS);
                `CHECK(6, {writes, starts, irq} == 0 && got == 2, ("word %0d is no register, but writing it had an effect. Decode the whole address", at))
            end
        end
        read_word(START);
        word = got;
        read_word(POINTS);
        idle;
        if (failed == 0) `CHECK(6, {word, got, writes, starts} == 0, ("reading SCORER_START and SCORER_POINTS must give 0, and pulse nothing"))

        mark(0, 0, 1, "the handshake, and the identity");
        mark(1, 0, 2, "writing points");
        mark(2, 0, 1, "starting");
        mark(3, 0, 2, "reading moves");
        mark(4, 0, 2, "the status");
        mark(5, 0, 1, "the interrupt, and reset");
        mark(6, 63, 1, "other addresses");
        finish(4);
    end
endmodule

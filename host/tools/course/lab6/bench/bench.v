// Makes the program's bus accesses on the scorer, and checks that they keep to its rules. check.c gives the marks.
module bench;
    `include "marks.vh"

    localparam START = 4, STATUS = 8, INTERRUPT = 12, MOVES = 32'h20, POINTS = 32'h400;
    // An access over the ARM's bridge takes 0.42 us.
    localparam ACCESS_CYCLES = 21;

    reg         read = 0, write = 0;
    reg  [31:0] offset = 0, word = 0, answer;
    wire [31:0] readdata;
    wire        waitrequest;
    gomoku_avalon_scorer component (
        .clock(clock), .reset(1'b0), .avs_address(offset[16:2]), .avs_read(read), .avs_write(write),
        .avs_writedata(word), .avs_readdata(readdata), .avs_waitrequest(waitrequest), .irq()
    );

    integer   requests, replies, began, polls = 0;
    reg [7:0] letter;

    task access;
        begin
            `CHECK(0, offset % 4 == 0 && (offset <= INTERRUPT || offset / 32 == 1 || offset / POINTS == 1),
                ("the program used offset 0x%0h, which is no register. Offsets are in bytes, so words are 4 apart", offset))
            `CHECK(1, !(component.scorer.busy && offset >= MOVES),
                ("the program used offset 0x%0h while the scorer was busy. Wait for SCORER_DONE", offset))
            `CHECK(2, !(component.scorer.busy && offset == START), ("the program started the scorer while it was busy"))
            polls = letter == "r" && offset == STATUS ? polls + 1 : 0;
            `CHECK(3, polls < 200, ("the program has read SCORER_STATUS 200 times in a row. Did it start the scorer, and which bit does it wait for?"))
            if (failed[3]) $finish(0);

            began = cycle;
            {read, write} = {letter == "r", letter == "w"};
            #1 while (waitrequest === 1 && cycle < began + ACCESS_CYCLES) tick;
            answer = ^readdata === 1'bx ? 32'd0 : readdata;
            tick;
            {read, write} = 0;
            while (cycle < began + ACCESS_CYCLES) tick;
        end
    endtask

    initial begin
        requests = $fopen("build/requests", "r");
        replies = $fopen("build/replies", "w");
        while ($fscanf(requests, " %c %h %h", letter, offset, word) == 3) begin
            case (letter)
                "c": answer = cycle;
                "f": answer = {16'd0, failed};
                default: access;
            endcase
            $fflush;
            $fdisplay(replies, "%h", answer);
            $fflush(replies);
        end
        $finish(0);
    end
endmodule

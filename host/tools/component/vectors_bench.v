// Replays scorer.vectors, or with VIDEO defined video.vectors. Each line is a letter and two hexadecimal words:
//
//   w OFFSET WORD    write the word at that byte offset
//   r OFFSET WORD    read, and expect the word
//   p OFFSET MASK    read until those bits are all 0
//   i 0 LEVEL        expect that level of irq within 1,000 cycles
//   f 0 SUM          expect that checksum of the next frame: from 0, sum x 31 + 0xRRGGBB for each pixel
module vectors_bench;
    reg         clock = 0, read = 0, write = 0;
    reg  [31:0] offset = 0, word = 0, got;
    wire [31:0] readdata;
    wire [23:0] colour;
    wire        waitrequest, irq, vga_clk, vga_vs, vga_blank_n;

`ifdef VIDEO
    localparam VECTORS = "video.vectors";
    gomoku_avalon_video component (
        .vga_clk(vga_clk), .vga_hs(), .vga_vs(vga_vs), .vga_blank_n(vga_blank_n), .vga_sync_n(),
        .vga_r(colour[23:16]), .vga_g(colour[15:8]), .vga_b(colour[7:0]),
`else
    localparam VECTORS = "scorer.vectors";
    gomoku_avalon_scorer component (
        .irq(irq),
`endif
        .clock(clock), .reset(1'b0), .avs_address(offset[16:2]), .avs_read(read), .avs_write(write),
        .avs_writedata(word), .avs_readdata(readdata), .avs_waitrequest(waitrequest)
    );

    integer file, line = 0, cycles, count;
    reg [7:0] letter;

    task tick;
        begin
            #1 clock = 1;
            #1 clock = 0;
            cycles = cycles + 1;
            if (cycles > 2000000) $fatal(1, "line %0d does not end", line);
        end
    endtask

    task transfer(input writes);
        begin
            {read, write} = {!writes, writes};
            #1 while (waitrequest !== 0) tick;
            got = readdata;
            tick;
            {read, write} = 0;
        end
    endtask

    initial begin
        file = $fopen(VECTORS, "r");
        if (file == 0) $fatal(1, "cannot read %s", VECTORS);
        while ($fscanf(file, " %c %h %h", letter, offset, word) == 3) begin
            line = line + 1;
            cycles = 0;
            case (letter)
                "w", "r": transfer(letter == "w");
                "p": for (got = word; (got & word) !== 0; count = 0) transfer(0);
                "i": begin
                    while (irq !== word[0] && cycles < 1000) tick;
                    got = {31'd0, irq};
                end
                "f": begin
                    got = 0;
                    while (vga_vs !== 0) tick;
                    for (count = 0; count < 640 * 480; count = count + 1) begin
                        while (!(vga_clk && vga_blank_n)) tick;
                        got = got * 31 + {8'd0, colour};
                        tick;
                    end
                end
                default: $fatal(1, "line %0d is no vector", line);
            endcase
            if (letter != "w" && letter != "p" && got !== word)
                $fatal(1, "line %0d gives %h, not %h", line, got, word);
        end
        if (!$feof(file)) $fatal(1, "line %0d is no vector", line + 1);
        $display("%0d vectors pass", line);
        $finish(0);
    end
endmodule

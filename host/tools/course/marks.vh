// What every bench has: a clock, checks and marks. A bench changes inputs while the clock is low.

reg        clock = 0;
integer    cycle = 0, earned = 0, possible = 0, seed = 1;
// A bit for each check.
reg [15:0] failed = 0;
reg        saw_unknown = 0;

initial if ($test$plusargs("wave")) begin
    $dumpfile("build/wave.vcd");
    $dumpvars;
end

// One cycle, with the rising edge in its middle.
task tick;
    begin
        #9 clock = 1;
        #10 clock = 0;
        cycle = cycle + 1;
        #1;
    end
endtask

// Only a check's first failure is shown. WORDS are the arguments of a $display, in parentheses.
`define CHECK(NUMBER, HOLDS, WORDS) \
    if ((HOLDS) !== 1'b1 && !failed[NUMBER]) begin \
        failed[NUMBER] = 1; \
        saw_unknown = saw_unknown || (HOLDS) !== 1'b0; \
        $write("  cycle %0d: ", cycle); \
        $display WORDS; \
    end

// A check earns its marks only if those of the mask `needs` have passed too.
task mark(input integer number, input [15:0] needs, input integer marks, input [8*72-1:0] name);
    begin
        possible = possible + marks;
        if (failed[number]) $display("  FAIL  0 of %0d  %0s", marks, name);
        else if (|(failed & needs)) $display("  skip  0 of %0d  %0s", marks, name);
        else begin
            earned = earned + marks;
            $display("  pass  %0d of %0d  %0s", marks, marks, name);
        end
    end
endtask

task finish(input integer lab);
    begin
        if (saw_unknown)
            $display("  An x or z comes from a register with no first value, or a wire with no driver or with two.");
        $display("lab%0d: %0d of %0d marks", lab, earned, possible);
        $finish(0);
    end
endtask

// From 0 to limit - 1.
function integer random(input integer limit);
    random = ($random(seed) >> 8) % limit;
endfunction

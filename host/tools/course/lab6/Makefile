LAB = lab6
.DEFAULT_GOAL = check
include ../lab.mk

CFLAGS = -std=c99 -O2 -Wall -I.
SOURCES = "$(FROM)/lab6/search.c" software.c bench/check.c
ARM_CC = arm-linux-gnueabihf-gcc
ADDRESS = 0xff260000

.PHONY: program arm

# The program and the simulator talk through two named pipes.
program:
	@mkdir -p build && rm -f build/requests build/replies && mkfifo build/requests build/replies
	@$(CC) $(CFLAGS) -DSIMULATED -o build/search $(SOURCES) bench/simulated.c || { echo "lab6: 0 of 10 marks: it does not compile"; false; }

check: program
	@$(IVERILOG) -y "$(OTHERS)/lab4" -y "$(OTHERS)/lab5" bench/bench.v gomoku_avalon_scorer.v || { echo "lab6: 0 of 10 marks: labs 4 and 5 in $(OTHERS) are missing, or do not compile"; false; }
	@$(LIMIT) vvp -n build/bench.vvp $(PLUSARGS) & $(LIMIT) build/search | tee build/log; wait
	@grep -q '^lab6: ' build/log || echo "lab6: 0 of 10 marks: the program crashed, or did not end"
	@$(VERDICT)

arm:
	mkdir -p build
	$(ARM_CC) $(CFLAGS) -static -DGOMOKU_ADDRESS=$(ADDRESS) -o build/search-arm $(SOURCES) bridge.c

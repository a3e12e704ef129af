# The rules of every lab. FROM holds the lab folder to be marked, and OTHERS the other labs that it uses.
FROM = ..
OTHERS = $(FROM)
include ../settings.mk

# A loop with no delay in it would never end.
LIMIT := $(shell command -v timeout >/dev/null && echo timeout 300)
IVERILOG = iverilog -g2005 -Wall -Wno-timescale -I.. -y ../design -s bench -o build/bench.vvp
VERDICT = grep -q '^$(LAB): 10 of 10 marks' build/log

.PHONY: check wave board clean

ifneq ($(LAB),lab6)
check:
	@mkdir -p build
	@$(IVERILOG) bench/bench.v "$(FROM)/$(LAB)"/*.v || { echo "$(LAB): 0 of 10 marks: it does not compile"; false; }
	@$(LIMIT) vvp -n build/bench.vvp $(PLUSARGS) | tee build/log
	@grep -q '^$(LAB): ' build/log || echo "$(LAB): 0 of 10 marks: the bench did not reach its end"
	@$(VERDICT)
endif

wave: PLUSARGS = +wave
wave: check

GAME = ../design $(foreach lab,lab1 lab2 lab3 lab5,"$(if $(filter $(LAB),$(lab)),$(FROM),$(OTHERS))/$(lab)")

board:
	"$(BOARD)" $(if $(filter lab1,$(LAB)),board "$(FROM)/lab1",$(GAME)) $(BOARD_OPTIONS)

clean:
	rm -rf build

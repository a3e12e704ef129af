LABS = lab1 lab2 lab3 lab4 lab5 lab6
FROM = .

.PHONY: all marks clean $(LABS)

all:
	@$(MAKE) --no-print-directory marks FROM="$(if $(filter file,$(origin FROM)),$(or $(wildcard solutions),.),$(FROM))"

marks:
	@$(MAKE) --no-print-directory --keep-going $(LABS)

$(LABS):
	@from=$$(cd "$(FROM)" && pwd) && echo "$(FROM)/$@" && $(MAKE) --no-print-directory -C $@ FROM="$$from"

clean:
	rm -rf $(LABS:=/build)

DEPLOY := $(BIN)/python -m deploy

.PHONY: images stack stack-demo verify backup ledger restore test-containers

images: $(INSTALLED) ## Build the images; STAND_IN=1 builds their bases from Debian's packages, trying no registry
	@$(DEPLOY) images $(if $(STAND_IN),--stand-in)

stack: images ## Build and start the compose stack, and wait until it is healthy
	@$(DEPLOY) up

stack-demo: $(INSTALLED) ## Run the whole dry run in the compose stack
	@$(DEPLOY) demo

verify: $(INSTALLED) ## Check the compose stack's boundaries, and print them as a matrix
	@$(DEPLOY) verify

backup: $(INSTALLED) ## Save the compose stack into FOLDER=...
	@$(DEPLOY) backup "$(or $(FOLDER),$(error Name a new folder: make backup FOLDER=...))"

ledger: $(INSTALLED) ## Copy the compose stack's ledger into FOLDER=...
	@$(DEPLOY) ledger "$(or $(FOLDER),$(error Name a folder: make ledger FOLDER=...))"

restore: images ## Fill an empty compose stack from FOLDER=..., with another stack's LEDGER=...
	@$(DEPLOY) restore "$(or $(FOLDER),$(error Name the backup: make restore FOLDER=...))" \
		$(if $(LEDGER),--ledger "$(LEDGER)")

test-containers: $(INSTALLED) ## Run the tests that need a Docker engine; they fail without one
	$(BIN)/pytest -m containers --junitxml=build/containers.xml

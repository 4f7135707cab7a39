package cli

import (
	"fmt"
	"strings"

	"tackup/harnesses"
	"tackup/internal/driver"
)

// choiceOf gives a harness its environment, and masks what the settings put in that.
func choiceOf(a *app, harness harnesses.Harness) (driver.Choice, error) {
	env, expanded, err := harness.Environment(a.env)
	if err != nil {
		return driver.Choice{}, err
	}
	a.masker.Learn(expanded...)
	if len(harness.Env) > 0 {
		a.masker.LearnEnv(env)
	}
	return driver.Choice{Harness: harness, Env: a.settings.ForChildren(env)}, nil
}

// fallbacksFor leaves out the harness itself, which a list in the settings may well name.
func fallbacksFor(a *app, first harnesses.Harness) ([]driver.Choice, error) {
	if len(a.settings.Fallback) == 0 {
		return nil, nil
	}
	named, err := a.settings.HarnessesNamed(a.settings.Fallback)
	if err != nil {
		return nil, fmt.Errorf("fallback: %w", err)
	}
	var fallbacks []driver.Choice
	for _, harness := range named {
		if strings.EqualFold(harness.Name, first.Name) {
			continue
		}
		choice, err := choiceOf(a, harness)
		if err != nil {
			return nil, err
		}
		fallbacks = append(fallbacks, choice)
	}
	return fallbacks, nil
}

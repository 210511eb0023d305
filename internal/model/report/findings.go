package report

import (
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/phrase"
	"github.com/tosagen/tosagen/internal/review/findings"
	"github.com/tosagen/tosagen/internal/rules"
	"github.com/tosagen/tosagen/spec"
)

const (
	ruleUnreadable = "unreadable"
	ruleUnchecked  = "unchecked"
)

// Rules describes every rule that a finding can have.
var Rules = []findings.Rule{
	rule(judge.RuleGraph, "Values, nested graphs and variables are defined and used as a graph demands.", mendIt),
	rule(rules.RuleArguments, "Each argument is given, in the form that the operator takes.", mendIt),
	rule(rules.RuleTypes, "The target offers the operator for these element types.", mendOrGrow),
	rule(rules.RuleRank, "Each tensor has a rank that its argument allows.", mendOrGrow),
	rule(rules.RuleShape, "Dimensions are positive, and agree where the operator gives them one name.", mendIt),
	rule(rules.RuleLevel, "Kernels, strides, scales and lists stay within the level.", mendOrGrow),
	rule(rules.RuleSize, "No tensor has more bytes than the level allows.", mendOrGrow),
	rule(rules.RuleConstant, "An input is a compile-time constant where the target needs one.", mendOrGrow),
	rule(rules.RuleEnum, "An attribute has a value of its enum that the target offers.", mendOrGrow),
	rule(rules.RuleCondition, "No ERROR_IF of the operator applies.", mendIt),
	rule(rules.RuleBackend, "The device that --backend describes supports the operation.", "Run it elsewhere."),
	rule(ruleUnreadable, "The file is a whole model, in a format from TOSA 1.0 on.", "Do as the message says."),
	{
		ID: ruleUnchecked, Severity: "warning", Purpose: "Every rule can be checked on all of the model.",
		Help: "Give the model whole, with known shapes and only TOSA's operations, or accept a partial answer.",
	},
}

const (
	mendIt     = "Correct the model."
	mendOrGrow = "Change the model, or choose a target that has what the message names."
)

func rule(id rules.Rule, purpose, help string) findings.Rule {
	return findings.Rule{ID: string(id), Severity: "error", Purpose: purpose, Help: help}
}

// Findings returns every violation, gap and refusal, for GitHub or SARIF. text is that of [findings.Report].
func Findings(results []Result, text func(file string) []byte) findings.Report {
	report := findings.Report{Rules: Rules, Text: text}
	for _, r := range results {
		add := func(rule string, at graph.Place, message string) {
			if words := placeWords(at); at.Line == 0 && words != "" {
				message = words + ": " + message
			}
			message = phrase.Printable(message + layerWords(at))
			pos := spec.Pos{File: r.File, Line: at.Line, Column: at.Column}
			if at.Line == 0 && r.Line > 0 {
				pos.Line, pos.Column = r.Line, 1
			}
			report.Findings = append(report.Findings, findings.Finding{Rule: rule, Pos: pos, Message: message})
		}
		if r.Err != nil {
			at, cause := r.cause()
			add(ruleUnreadable, at, cause)
			continue
		}
		for _, v := range r.Verdict.Violations {
			add(string(v.Rule), v.Place, describe(v))
		}
		for _, gap := range r.Verdict.Gaps {
			add(ruleUnchecked, gap.Place, "not checked: "+gap.Text)
		}
	}
	return report
}

package outbound

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/countersign/countersign/definitions"
	"github.com/countersign/countersign/engine"
	"github.com/countersign/countersign/internal/cron"
	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/document"
	"github.com/countersign/countersign/internal/fault"
	"github.com/countersign/countersign/internal/files"
	"github.com/countersign/countersign/internal/flows"
	"github.com/countersign/countersign/internal/template"
	"github.com/countersign/countersign/internal/text"
)

// checkSchedule tidies a schedule, and refuses one that could not start its request. One whose initiator
// has left, or whose flow has changed under it, can still be switched off.
func checkSchedule(ctx context.Context, t *db.Tenant, s *Schedule, stored StoredSchedule) error {
	s.Status = cmp.Or(s.Status, "enabled")
	s.CronExpression, s.Timezone = strings.TrimSpace(s.CronExpression), strings.TrimSpace(s.Timezone)
	_, err := cron.Parse(s.CronExpression, s.Timezone)
	if unreadable, ok := errors.AsType[*cron.Error](err); ok {
		return fault.Input(unreadable.Path, "schedule.refused", unreadable.Message)
	} else if err != nil {
		return err
	}
	if err := db.CheckName("name", &s.Name, 100); err != nil {
		return err
	}
	flow, err := flows.Automatic(ctx, t, "definitionId", s.DefinitionID)
	staysOff := !s.isEnabled() && stored.ID != 0 && s.DefinitionID == stored.DefinitionID
	if _, unfit := fault.As(err); unfit && staysOff {
		flow.FlowCode = stored.FlowCode
	} else if err != nil {
		return err
	}
	s.FlowCode = flow.FlowCode
	if err := template.CheckText(s.TitleTemplate, template.Schedule); err != nil {
		return badTemplate("titleTemplate", err)
	}
	if err := s.checkInitiator(ctx, t); err != nil {
		return err
	}
	return s.checkForm(ctx, t, flow)
}

func (s *Schedule) isEnabled() bool { return s.Status == "enabled" }

func (s *Schedule) checkInitiator(ctx context.Context, t *db.Tenant) error {
	initiators := db.Table{Kind: db.Noun{Name: "user", Key: "noun.enabled_user"}, Name: "users", ID: "user_id"}
	if s.isEnabled() {
		initiators.Where = "AND status " + db.EnabledUser
	}
	return t.RequireReferences(ctx, "initiatorId", initiators, s.InitiatorID)
}

// checkForm leaves the form as it is to be stored.
func (s *Schedule) checkForm(ctx context.Context, t *db.Tenant, flow flows.DefinitionSummary) (err error) {
	form, problems := definitions.ParseForm(s.FormData)
	if problems == nil && s.isEnabled() {
		if form, problems, err = tryStart(ctx, t, flow, s.InitiatorID, form); err != nil {
			return err
		}
	}
	for i := range problems {
		problems[i].Path = strings.Replace(problems[i].Path, "formContent", "formData", 1)
	}
	if err := fault.Check("invalid_form", problems); err != nil {
		return err
	}
	if form == nil {
		form = definitions.Form{}
	}
	s.FormData, err = document.Encode(form)
	return err
}

// tryStart checks a form as a start in this person's name would, and returns it as it is stored.
func tryStart(
	ctx context.Context, t *db.Tenant, flow flows.DefinitionSummary, userID int64, given definitions.Form,
) (definitions.Form, fault.Problems, error) {
	graph, err := flows.Graph(ctx, t, flow.RevisionID)
	if err != nil {
		return nil, nil, err
	}
	form, refusal := engine.Submitted(graph, nil, given)
	if refusal != nil {
		return nil, refusal.Details, nil
	}
	if err := flows.RequirePeople(ctx, t, "formData", graph, form); err != nil {
		return nil, nil, err
	}
	held := graph.Files(form)
	ids := make([]int64, len(held))
	for i, file := range held {
		ids[i] = file.FileID
	}
	own := db.Table{Kind: files.Noun, Name: "files", ID: "file_id", Where: fmt.Sprintf("AND uploader_id = %d", userID)}
	id, foreign, err := t.FirstMissing(ctx, own, ids)
	if !foreign {
		return onlyGiven(graph, given, form), nil, err
	}
	field := held[slices.Index(ids, id)].Field
	message := text.Of("schedule.foreign_file", graph.Item(field).Name(), id)
	return nil, fault.Problems{{Path: "formContent." + field, Message: message}}, nil
}

// onlyGiven leaves defaults, computed fields and showWhen to each start, which alone knows the tables and the day.
func onlyGiven(graph *definitions.Graph, given, checked definitions.Form) definitions.Form {
	form := definitions.Form{}
	for field, value := range given {
		if spelt, kept := checked[field]; kept && graph.ApplicantWrites(field) {
			value = spelt
		}
		if !graph.IsComputed(field) {
			form[field] = value
		}
	}
	return form
}

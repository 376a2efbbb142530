package activities

import (
	"context"
	"fmt"
	"strings"

	"github.com/countersign/countersign/internal/db"
	"github.com/countersign/countersign/internal/mail"
	"github.com/countersign/countersign/internal/notify"
	"github.com/countersign/countersign/internal/outbound"
	"github.com/countersign/countersign/internal/requests"
	"github.com/countersign/countersign/internal/text"
)

func (a *Activities) mail(ctx context.Context, tenant *db.Tenant, attempt *outbound.Attempt) (outbound.Outcome, error) {
	if a.Mailer == nil {
		return failure("mail.not_configured"), nil
	}
	message, err := notify.ReadLetter(ctx, tenant, attempt.Spec.MessageID)
	if err != nil {
		return outbound.Outcome{}, err
	}
	if message.Email == "" {
		return obsolete("mail.reader_gone"), nil
	}
	if message.Closed != "" {
		return obsolete("mail.obsolete"), nil
	}
	if err := requests.SummarizeLetter(ctx, tenant, &message); err != nil {
		return outbound.Outcome{}, err
	}
	letter := mail.Letter{
		ID: attempt.EventID, To: message.Email,
		Subject: message.Title, Text: message.Body(), Language: string(message.Language),
	}
	if message.InstanceID != nil {
		letter.Link = fmt.Sprintf("%s/requests/%d", strings.TrimSuffix(a.PublicURL, "/"), *message.InstanceID)
		letter.LinkText = message.Language.Pick(text.Of("mail.open_request"))
	}
	if err := outbound.NoteSending(ctx, tenant, attempt); err != nil {
		return outbound.Outcome{}, err
	}
	if err := a.Mailer.Send(ctx, letter); err != nil {
		outcome := failure("mail.refused", strings.ToValidUTF8(text.Clip(err.Error(), 500), "?"))
		outcome.Final = mail.IsPermanent(err)
		return outcome, nil
	}
	return outbound.Outcome{Effect: "mail_sent"}, nil
}

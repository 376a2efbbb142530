// Package mail sends messages by SMTP.
package mail

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	gomail "github.com/wneessen/go-mail"
)

// Mailer sends through one server.
type Mailer struct {
	host    string
	options []gomail.Option
	from    *mail.Address
}

// New reads smtp://host:587 (STARTTLS), smtps://host:465 (TLS) or smtp+plain://host:25 (no
// encryption), each with an optional user:password@.
func New(smtpURL, from string) (*Mailer, error) {
	badURL := errors.New("--smtp-url must look like smtp://user:password@host:587, smtps://host:465 or smtp+plain://host:25")
	address, err := url.Parse(smtpURL)
	if err != nil || address.Hostname() == "" {
		return nil, badURL
	}
	scheme, known := map[string]struct {
		port     string
		security gomail.Option
	}{
		"smtp":       {"587", gomail.WithTLSPolicy(gomail.TLSMandatory)},
		"smtps":      {"465", gomail.WithSSL()},
		"smtp+plain": {"25", gomail.WithTLSPolicy(gomail.NoTLS)},
	}[address.Scheme]
	port, err := strconv.ParseUint(cmp.Or(address.Port(), scheme.port), 10, 16)
	if !known || err != nil {
		return nil, badURL
	}
	m := &Mailer{host: address.Hostname(), options: []gomail.Option{scheme.security, gomail.WithPort(int(port)), gomail.WithTimeout(20 * time.Second)}}
	if password, given := address.User.Password(); given {
		m.options = append(m.options, gomail.WithSMTPAuth(gomail.SMTPAuthAutoDiscover), gomail.WithUsername(address.User.Username()), gomail.WithPassword(password))
	}
	if m.from, err = mail.ParseAddress(from); err != nil {
		return nil, fmt.Errorf("--smtp-from must be the sender's address, such as \"Approvals <approvals@example.com>\", not %q", from)
	}
	return m, nil
}

// Letter is one e-mail. It goes as plain text, so nothing that a user typed can become markup.
type Letter struct {
	// ID stays the same when a letter is sent again, so that a mail program can drop the repeat.
	ID, To, Subject, Text string
	Link, LinkText        string
	Language              string
}

// Send hands a letter to the server.
func (m *Mailer) Send(ctx context.Context, letter Letter) error {
	message := gomail.NewMsg(gomail.WithNoDefaultUserAgent())
	message.FromMailAddress(m.from)
	message.ToMailAddress(&mail.Address{Address: letter.To})
	message.Subject(strings.Join(strings.Fields(letter.Subject), " "))
	message.SetMessageIDWithValue(letter.ID + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetGenHeader(gomail.HeaderContentLang, cmp.Or(letter.Language, "en"))
	text := letter.Text + "\n"
	if letter.Link != "" {
		text += "\n" + letter.LinkText + "\n" + letter.Link + "\n"
	}
	message.SetBodyString(gomail.TypeTextPlain, text)
	client, err := gomail.NewClient(m.host, m.options...)
	if err != nil {
		return err
	}
	return client.DialAndSendWithContext(ctx, message)
}

// IsPermanent reports whether the server refused the letter itself, so that no repeat can work.
func IsPermanent(err error) bool {
	refusal, ok := errors.AsType[*gomail.SendError](err)
	return ok && refusal.ErrorCode() >= 500
}

package roster

import (
	"net/mail"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/countersign/countersign/definitions"
)

// people finds or adds each row's person, and sets the fields that refer to nothing else.
func (p *planner) people() {
	known, listed := index[Person]{}, index[Entry]{}
	for _, person := range p.directory.People {
		known.add(person.UserName, person)
	}
	for _, row := range p.Rows {
		if last := len(row.Cells) - 1; last >= len(p.Header.Cells) {
			p.faultAt(row, last, textf("this value has no header. In CSV, put quotes around a cell that holds the delimiter", "该值没有对应的表头。CSV 中含分隔符的单元格须加引号"))
			continue
		}
		name, _ := p.cell(row, UserName)
		if !p.checkName(row, UserName, name, 64) {
			continue
		}
		if earlier := lookUp(name, listed); earlier != nil {
			p.Fault(row, UserName, textf("%s is in row %d already", "%s 已出现在第 %d 行", quoted(name), earlier[0].Row.Number))
			continue
		}
		entry := &Entry{Row: row, Person: &Person{UserName: width.Fold.String(name)}}
		if found := lookUp(name, known); found != nil {
			// The database may tell apart names that fold alike.
			entry.Person = found[max(0, slices.IndexFunc(found, func(person *Person) bool { return person.UserName == name }))]
		} else {
			p.directory.People = append(p.directory.People, entry.Person)
		}
		entry.Old = *entry.Person
		listed.add(name, entry)
		p.Entries = append(p.Entries, entry)
		p.ownFields(entry)
	}
}

func (p *planner) ownFields(entry *Entry) {
	// Demanding a name also keeps a note below the table from becoming a user.
	if name, _ := p.cell(entry.Row, NickName); name == "" && entry.ID == 0 {
		p.Fault(entry.Row, NickName, textf(`%s is new, and so needs a name in the column "Name"`, "%s 是新增人员，须在“姓名”列填写姓名", quoted(entry.UserName)))
	} else if name != "" && p.checkName(entry.Row, NickName, name, 64) {
		entry.NickName = name
	}
	if text, has := p.cell(entry.Row, Email); has && text == "" {
		entry.Email = ""
	} else if has {
		if address, err := mail.ParseAddress(width.Fold.String(text)); err == nil && len(address.Address) <= 254 {
			entry.Email = address.Address
		} else {
			p.Fault(entry.Row, Email, textf("%s is not an e-mail address", "%s 不是有效的邮箱地址", quoted(text)))
		}
	}
	if disabled, given := p.choose(entry, Status, statuses); given {
		entry.Disabled = disabled
	}
	if chinese, given := p.choose(entry, Language, languages); given && chinese {
		entry.Language = "zh"
	} else if given {
		entry.Language = "en"
	}
}

// choice is the words for the two values of a field.
type choice struct {
	no, yes string
	hint    definitions.Text
}

var (
	// 0 and 1 are left out: the API's 0 is enabled, and most spreadsheets mean the reverse.
	statuses  = choice{"enabled active 启用 正常 在职", "disabled inactive 停用 禁用 离职", textf("enabled or disabled", "启用或停用")}
	languages = choice{"en en-us en-gb english 英文 英语", "zh zh-cn chinese 中文 简体中文", textf("en or zh", "en 或 zh")}
	yesOrNo   = choice{"no n false 0 否", "yes y true 1 x 是 √ ✓", textf("yes or no", "是或否")}
)

func (p *planner) choose(entry *Entry, field Field, from choice) (yes, given bool) {
	text, _ := p.cell(entry.Row, field)
	if text == "" {
		return false, false
	}
	word := fold(text)
	if yes = slices.Contains(strings.Fields(from.yes), word); yes || slices.Contains(strings.Fields(from.no), word) {
		return yes, true
	}
	p.Fault(entry.Row, field, textf("%s is unclear. Write %s", "无法识别 %s，请填写%s", quoted(text), from.hint))
	return false, false
}

func (p *planner) managers() {
	if !p.has(Manager) {
		return
	}
	byLogin, byEmail, byName := index[Person]{}, index[Person]{}, index[Person]{}
	for _, person := range p.directory.People {
		byLogin.add(person.UserName, person)
		byEmail.add(person.Email, person)
		byName.add(person.NickName, person)
	}
	for _, entry := range p.Entries {
		text, _ := p.cell(entry.Row, Manager)
		entry.Manager = nil
		switch found := lookUp(text, byLogin, byEmail, byName); {
		case text == "":
		case found == nil:
			p.Fault(entry.Row, Manager, textf("%s is neither in this file nor in the directory", "%s 既不在本文件中，也不在通讯录中", quoted(text)))
		case len(found) > 1:
			p.Fault(entry.Row, Manager, textf("%s could be %s or %s. Write the login name", "%s 可能是 %s 或 %s，请填写登录名", quoted(text), found[0].UserName, found[1].UserName))
		default:
			entry.Manager = found[0]
		}
	}
	p.refuseCircles()
}

// refuseCircles walks up from each changed manager, and passes each person once.
func (p *planner) refuseCircles() {
	reachedFrom := map[*Person]*Entry{}
	for _, entry := range p.Entries {
		if entry.Manager == entry.Old.Manager {
			continue
		}
		person := entry.Person
		for ; person != nil && reachedFrom[person] == nil; person = person.Manager {
			reachedFrom[person] = entry
		}
		if person != nil && reachedFrom[person] == entry {
			p.Fault(entry.Row, Manager, textf("%s would report to themselves, directly or through others. Leave the topmost manager's cell empty",
				"%s 将直接或间接成为自己的主管，最高负责人的主管请留空", quoted(person.UserName)))
		}
	}
}

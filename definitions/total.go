package definitions

// RunningTotal sums a field over a flow's running, suspended and approved requests, this one included.
type RunningTotal struct {
	Of         string   `json:"of" doc:"A number field."`
	By         []string `json:"by,omitempty" doc:"Only requests that are equal in these count: fields, $applicant.userId, $applicant.deptId."`
	Period     string   `json:"period,omitempty" enum:"month,quarter,year" doc:"Only requests of the same calendar period count."`
	WithinDays int      `json:"withinDays,omitempty" doc:"Only requests whose day is fewer than this many days away count."`
	DateField  string   `json:"dateField,omitempty" doc:"Gives a request's day, a range by its first. Without it, the day of submitting does."`
}

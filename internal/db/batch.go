package db

import "crypto/rand"

// Batch is the jobs that one workflow runs. The first attempts of a lane go in order.
type Batch struct {
	Tenant string    `json:"tenant"`
	ID     string    `json:"id"`
	Lanes  [][]int64 `json:"lanes"`

	laneIndex map[string]int
	// administered says that the transaction went through Administer.
	administered bool
}

// EnsureID returns the batch's id, which is drawn when it is first needed.
func (b *Batch) EnsureID() string {
	if b.ID == "" {
		b.ID = rand.Text()
	}
	return b.ID
}

// Add puts a job at the end of a lane.
func (b *Batch) Add(lane string, jobID int64) {
	i, known := b.laneIndex[lane]
	if !known {
		if b.laneIndex == nil {
			b.laneIndex = map[string]int{}
		}
		i, b.Lanes = len(b.Lanes), append(b.Lanes, nil)
		b.laneIndex[lane] = i
	}
	b.Lanes[i] = append(b.Lanes[i], jobID)
}

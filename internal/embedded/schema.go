//go:build !noembed

package embedded

import (
	"context"

	"go.temporal.io/server/common/config"
	"go.temporal.io/server/common/log"
	"go.temporal.io/server/common/persistence/sql/sqlplugin/postgresql"
	"go.temporal.io/server/tools/common/schema"
	sqltool "go.temporal.io/server/tools/sql"

	"github.com/countersign/countersign/internal/ports"
	"github.com/countersign/countersign/internal/postgres"
)

// The stores are named as the schemas that the server's module embeds.
const (
	historyStore    = "temporal"
	visibilityStore = "visibility"
)

func prepareStores(ctx context.Context, server *postgres.Server, logger log.Logger) (map[string]config.DataStore, error) {
	stores := map[string]config.DataStore{}
	for name, database := range map[string]string{historyStore: "temporal", visibilityStore: "temporal_visibility"} {
		if _, err := server.Database(ctx, database); err != nil {
			return nil, err
		}
		store := &config.SQL{
			PluginName: postgresql.PluginNamePGX, DatabaseName: database, User: postgres.User, Password: server.Password,
			ConnectAddr: ports.Loopback(server.Port), ConnectProtocol: "tcp", MaxConns: 12, MaxIdleConns: 12,
		}
		if err := upgrade(store, name, logger); err != nil {
			return nil, err
		}
		stores[name] = config.DataStore{SQL: store}
	}
	return stores, nil
}

func upgrade(store *config.SQL, name string, logger log.Logger) error {
	conn, err := sqltool.NewConnection(store, logger)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := schema.NewSetupSchemaTask(conn, &schema.SetupConfig{InitialVersion: "0.0"}, logger).Run(); err != nil {
		return err
	}
	return schema.NewUpdateSchemaTask(conn, &schema.UpdateConfig{DBName: store.DatabaseName, SchemaName: "postgresql/v12/" + name}, logger).Run()
}

"""Run by Alembic, on the connection that `desktop.database.schema` hands it."""

from alembic import context

from desktop.database.campaign_models import CampaignRow

context.configure(
    connection=context.config.attributes["connection"],
    # Every model shares it, and that module imports them all.
    target_metadata=CampaignRow.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
